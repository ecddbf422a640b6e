extern "C" const void* nowhere_to_be_found();
extern "C" const void* radial_plugin_info() { return nowhere_to_be_found(); }
