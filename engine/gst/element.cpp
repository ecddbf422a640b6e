// radialfilter as GObject sees it: its type, properties and pads. The work is in filter.cpp.
#include <array>

#include "engine/gst/filter.hpp"

namespace radial::gst {
namespace {

struct GstRadialFilter {
  GstElement parent;
  Filter* filter;
};

struct GstRadialFilterClass {
  GstElementClass parent;
};

G_DEFINE_TYPE(GstRadialFilter, gst_radial_filter, GST_TYPE_ELEMENT)

enum Property : guint { kPipeline = 1, kBackend };

Filter& filter_of(void* element) { return *static_cast<GstRadialFilter*>(element)->filter; }

GType backend_type() {
  static constexpr std::array<GEnumValue, 3> kValues{
      {{int(Backend::software), "At full speed", "software"},
       {int(Backend::hardware), "Clock by clock on the hardware models", "hardware"},
       {}}};
  static const GType type = g_enum_register_static("GstRadialBackend", kValues.data());
  return type;
}

void set_property(GObject* element, guint property, const GValue* value, GParamSpec* /*spec*/) {
  Filter::Settings settings = filter_of(element).settings();
  if (property == kBackend) {
    settings.backend = Backend(g_value_get_enum(value));
  } else {
    const gchar* text = g_value_get_string(value);
    settings.pipeline = text != nullptr ? text : "";
  }
  filter_of(element).configure(std::move(settings));
}

void get_property(GObject* element, guint property, GValue* value, GParamSpec* /*spec*/) {
  const Filter::Settings settings = filter_of(element).settings();
  if (property == kBackend) {
    g_value_set_enum(value, int(settings.backend));
  } else {
    g_value_set_string(value, settings.pipeline.c_str());
  }
}

GstStateChangeReturn change_state(GstElement* element, GstStateChange change) {
  if (change == GST_STATE_CHANGE_READY_TO_PAUSED && !filter_of(element).start())
    return GST_STATE_CHANGE_FAILURE;
  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS(gst_radial_filter_parent_class)->change_state(element, change);
  if (change == GST_STATE_CHANGE_PAUSED_TO_READY) filter_of(element).stop();
  return result;
}

void gst_radial_filter_class_init(GstRadialFilterClass* type) {
  GObjectClass* object = G_OBJECT_CLASS(type);
  object->set_property = set_property;
  object->get_property = get_property;
  object->finalize = [](GObject* element) {
    delete &filter_of(element);
    G_OBJECT_CLASS(gst_radial_filter_parent_class)->finalize(element);
  };
  const auto flags =
      GParamFlags(G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING);
  g_object_class_install_property(
      object, kPipeline,
      g_param_spec_string(
          "pipeline", "Pipeline",
          "A launch line such as 'rbfnn sensitivity=2', a YAML description or a model",
          Filter::kDefaultPipeline, flags));
  g_object_class_install_property(
      object, kBackend,
      g_param_spec_enum("backend", "Backend", "For every node that has both", backend_type(),
                        int(Backend::software), flags));

  GstElementClass* element = GST_ELEMENT_CLASS(type);
  element->change_state = change_state;
  gst_element_class_set_static_metadata(
      element, "Radial filter", "Filter/Effect/Analyzer/Video",
      "Runs a Radial pipeline on each frame, and posts its labels on the bus",
      "The Radial authors");
  const Owned<GstCaps> caps = readable_caps(true);
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps.get()));
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps.get()));
}

GstPad* add_pad(GstElement* element, const char* name) {
  GstPad* pad = gst_pad_new_from_template(gst_element_get_pad_template(element, name), name);
  gst_element_add_pad(element, pad);
  return pad;
}

void gst_radial_filter_init(GstRadialFilter* self) {
  GstPad* sink = add_pad(&self->parent, "sink");
  GstPad* source = add_pad(&self->parent, "src");
  self->filter = new Filter(&self->parent, sink, source);
  gst_pad_use_fixed_caps(source);
  gst_pad_set_chain_function(sink, [](GstPad*, GstObject* element, GstBuffer* buffer) {
    return filter_of(element).chain(Owned<GstBuffer>(buffer));
  });
  gst_pad_set_event_function(sink, [](GstPad*, GstObject* element, GstEvent* event) -> gboolean {
    return filter_of(element).handle_event(event);
  });
  gst_pad_set_query_function(sink, [](GstPad*, GstObject* element, GstQuery* query) -> gboolean {
    return filter_of(element).handle_query(query);
  });
}

gboolean register_elements(GstPlugin* plugin) {
  return gst_element_register(plugin, "radialfilter", GST_RANK_NONE, gst_radial_filter_get_type());
}

}  // namespace
}  // namespace radial::gst

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, radial,
                  "Edges and classes from radial-basis networks", radial::gst::register_elements,
                  RADIAL_VERSION, GST_LICENSE_UNKNOWN, "Radial", "Unknown package origin")
