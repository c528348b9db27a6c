#include "support/patterns.hpp"

#include <regex>

namespace crumple::test {
namespace {

// NOLINTNEXTLINE(readability-identifier-naming): the macro's names
MATCHER_P(has_match_of, pattern, "") { return std::regex_search(arg, std::regex(pattern, std::regex::extended)); }

} // namespace

testing::Matcher<const std::string&> matches(const std::string& pattern) { return has_match_of("^(" + pattern + ")$"); }
testing::Matcher<const std::string&> contains_match(const std::string& pattern) { return has_match_of(pattern); }

} // namespace crumple::test
