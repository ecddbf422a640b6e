#include "plugins/ingest/table/stamps.hpp"

#include <chrono>
#include <cstring>
#include <ctime>

#include "plugins/ingest/table/text.hpp"

namespace radial::table {
namespace {

struct DateForm {
  const char* day_first;
  const char* month_first;  // Null where the order is plain.
};

constexpr DateForm kDateForms[] = {
    {"%Y-%m-%d"}, {"%d/%m/%Y", "%m/%d/%Y"}, {"%Y/%m/%d"},  {"%d.%m.%Y"},
    {"%Y.%m.%d"}, {"%d-%m-%Y", "%m-%d-%Y"}, {"%d %b %Y"},  {"%d-%b-%Y"},
    {"%b %d %Y"}, {"%d/%m/%y", "%m/%d/%y"}, {"%b %d, %Y"}, {"%d-%b-%y"}};

// Each reader returns the end of what it read, or null.

const char* read_day(const char* text, const char* form, std::optional<int>& day) {
  std::tm fields{};
  const char* end = strptime(text, form, &fields);
  if (end == nullptr || fields.tm_year < 0) return nullptr;  // %Y takes the 18 of 18.10.05 too.
  const auto date = std::chrono::year(1900 + fields.tm_year) / (fields.tm_mon + 1) / fields.tm_mday;
  day = static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
  return end;
}

const char* read_date(const char* text, Stamp& stamp) {
  // Matching the names of the months is slow, and nearly all that is tried here are numbers.
  const std::string_view start(text, strnlen(text, sizeof "31 Ja" - 1));
  const bool may_name_month = std::ranges::count_if(start, is_letter) > 1;
  for (const DateForm& form : kDateForms) {
    if (!may_name_month && std::strchr(form.day_first, 'b') != nullptr) continue;
    const char* end = read_day(text, form.day_first, stamp.day[0]);
    if (form.month_first == nullptr) {
      stamp.day[1] = stamp.day[0];
    } else if (const char* other = read_day(text, form.month_first, stamp.day[1])) {
      end = other;
    }
    if (end != nullptr) return end;
  }
  return nullptr;
}

const char* add_fraction(const char* text, double& seconds) {
  if ((*text != '.' && *text != ',' && *text != ':') || !is_digit(text[1])) return text;
  double digits = 0;
  double scale = 1;
  for (++text; is_digit(*text); ++text, scale *= 10) digits = digits * 10 + (*text - '0');
  seconds += digits / scale;
  return text;
}

const char* add_half_day_and_zone(const char* text, int hour, double& seconds) {
  constexpr int kHalfDay = 12 * 3600;
  const char* word = *text == ' ' ? text + 1 : text;
  const std::string_view rest(word);
  if (const std::string_view half = rest.substr(0, 2); is_one_of(half, {"am", "pm"})) {
    seconds += (same_word(half, "pm") ? kHalfDay : 0) - (hour >= 12 ? kHalfDay : 0);
    return word + 2;
  }
  if (rest == "UTC" || rest == "GMT") return word + 3;
  std::tm fields{};
  // After a space, only the end of the text tells the zone -0100 from the first value.
  const char* end = strptime(word, "%z", &fields);
  if (end == nullptr || (word != text && (*end != 0 || end - word < 5))) return text;
  seconds -= static_cast<double>(fields.tm_gmtoff);
  return end;
}

const char* read_clock(const char* text, Stamp& stamp) {
  // A spreadsheet shortens a time with a fraction to minutes and seconds: 36:31.2.
  for (const std::string_view form : {"%H:%M:%S", "%H.%M.%S", "%M:%S.", "%H:%M"}) {
    std::tm fields{};
    const char* end = strptime(text, form.data(), &fields);
    if (end == nullptr) continue;
    double seconds = fields.tm_hour * 3600 + fields.tm_min * 60 + fields.tm_sec;
    if (!form.ends_with('M')) end = add_fraction(form.ends_with('.') ? end - 1 : end, seconds);
    end = add_half_day_and_zone(end, fields.tm_hour, seconds);
    stamp.seconds = seconds;
    return end;
  }
  return nullptr;
}

}  // namespace

std::optional<Stamp> leading_stamp(std::string_view text) {
  char terminated[64] = {};
  text.copy(terminated, sizeof terminated - 1);
  Stamp stamp;
  const char* end = read_date(terminated, stamp);
  if (end == nullptr) {
    end = read_clock(terminated, stamp);
  } else if (*end == 'T' || *end == ' ' || *end == '_') {
    if (const char* clock_end = read_clock(end + 1, stamp)) end = clock_end;
  }
  if (end == nullptr) return std::nullopt;
  stamp.length = static_cast<size_t>(end - terminated);
  return stamp;
}

std::optional<Stamp> parse_stamp(std::string_view text) {
  const auto stamp = leading_stamp(text);
  return stamp && stamp->length == text.size() ? stamp : std::nullopt;
}

}  // namespace radial::table
