// GoogleTest's own regular expressions have no classes or counts on Windows.
#pragma once

#include <gmock/gmock.h>

#include <string>

namespace crumple::test {

/// In POSIX's extended syntax.
testing::Matcher<const std::string&> matches(const std::string& pattern);
testing::Matcher<const std::string&> contains_match(const std::string& pattern);

} // namespace crumple::test
