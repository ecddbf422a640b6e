#include "plugins/gstreamer/launched.hpp"

#include <fmt/core.h>

#include <radial/error.hpp>

namespace radial::gst {
namespace {

// The debug text is "file(line): function: element:\n" and then what is often the real cause.
std::string explain(GstMessage* message, void (*parse)(GstMessage*, GError**, gchar**)) {
  g_autoptr(GError) error = nullptr;
  g_autofree gchar* debug = nullptr;
  parse(message, &error, &debug);
  const std::string text = fmt::format("{}: {}", GST_MESSAGE_SRC_NAME(message), error->message);
  const std::string_view details = debug != nullptr ? debug : "";
  const size_t cause = details.find('\n');
  return cause == std::string_view::npos ? text
                                         : fmt::format("{} ({})", text, details.substr(cause + 1));
}

// Empty unless the element names one local file.
std::filesystem::path file_of(GstElement* element) {
  const std::string_view type = G_OBJECT_TYPE_NAME(element);
  if (type == "GstMultiFileSink" || type == "GstSplitMuxSink") {
    g_autofree gchar* pattern = nullptr;
    g_object_get(element, "location", &pattern, nullptr);
    const std::string_view name = pattern != nullptr ? pattern : "";
    return name.empty() || name.find('%') != name.npos ? "" : std::filesystem::absolute(name);
  }
  g_autofree gchar* uri = nullptr;
  if (GST_IS_URI_HANDLER(element)) {
    uri = gst_uri_handler_get_uri(GST_URI_HANDLER(element));
  } else if (g_object_class_find_property(G_OBJECT_GET_CLASS(element), "uri") != nullptr) {
    g_object_get(element, "uri", &uri, nullptr);
  }
  g_autofree gchar* path = uri != nullptr ? g_filename_from_uri(uri, nullptr, nullptr) : nullptr;
  return path != nullptr ? path : "";
}

}  // namespace

Launched::Launched(const std::string& description) {
  g_autoptr(GError) error = nullptr;
  if (!gst_init_check(nullptr, nullptr, &error))
    throw Error(fmt::format("cannot start GStreamer: {}", error->message));
  GstElement* parsed =
      gst_parse_launch_full(description.c_str(), nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  if (parsed == nullptr) throw UsageError(fmt::format("GStreamer: {}", error->message));
  pipeline_.reset(GST_ELEMENT(gst_object_ref_sink(parsed)));
  bus_.reset(gst_element_get_bus(parsed));
}

Launched::~Launched() { gst_element_set_state(pipeline(), GST_STATE_NULL); }

Owned<GstElement> Launched::element(const char* name) const {
  return Owned<GstElement>(gst_bin_get_by_name(GST_BIN(pipeline()), name));
}

std::vector<GstElement*> Launched::elements() const {
  using Elements = std::vector<GstElement*>;
  Elements found;
  g_autoptr(GstIterator) all = gst_bin_iterate_recurse(GST_BIN(pipeline()));
  const auto add = [](const GValue* each, gpointer list) {
    static_cast<Elements*>(list)->push_back(GST_ELEMENT(g_value_get_object(each)));
  };
  gst_iterator_foreach(all, add, &found);
  return found;
}

std::vector<std::filesystem::path> Launched::files(GstElementFlags role) const {
  std::vector<std::filesystem::path> found;
  for (GstElement* each : elements()) {
    if (!GST_OBJECT_FLAG_IS_SET(each, role)) continue;
    if (std::filesystem::path file = file_of(each); !file.empty()) found.push_back(std::move(file));
  }
  return found;
}

void Launched::attend(const std::function<void(std::string_view)>& warn,
                      std::chrono::milliseconds patience) {
  auto wait = GstClockTime(std::chrono::nanoseconds(patience).count());
  while (const Owned<GstMessage> message{gst_bus_timed_pop(bus_.get(), wait)}) {
    wait = 0;
    const GstMessageType type = GST_MESSAGE_TYPE(message.get());
    if (type == GST_MESSAGE_EOS) ended_ = true;
    if (type == GST_MESSAGE_LATENCY) gst_bin_recalculate_latency(GST_BIN(pipeline()));
    if (type == GST_MESSAGE_WARNING) warn(explain(message.get(), gst_message_parse_warning));
    if (type == GST_MESSAGE_ERROR && !error_)
      error_ = explain(message.get(), gst_message_parse_error);
  }
}

}  // namespace radial::gst
