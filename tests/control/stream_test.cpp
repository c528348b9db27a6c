#include "control/command_stream.hpp"
#include "control/driver.hpp"

#include <sstream>

namespace crumple::test {
namespace {

using control::CommandStream;
using testing::ElementsAre;
using testing::HasSubstr;

std::string outcome(const Result<Json>& item) { return item ? text(*item, "command") : to_string(item.error()); }

// Each command's name, or the error in its place.
std::vector<std::string> cut(const std::string& input) {
    std::istringstream bytes(input);
    CommandStream stream{JsonSource(bytes)};
    std::vector<std::string> outcomes;
    while (const auto item = stream.next()) {
        outcomes.push_back(outcome(*item));
    }
    return outcomes;
}

TEST(CommandStream, commands_share_lines_or_span_them) {
    EXPECT_THAT(cut("// one\r\n{\"command\": \"a\"}{\"command\": \"b}\"}, {\n\"params\": {\"c\": [\n{}]}, // }\n"
                    "\"command\": \"c\",\n} /* {\"command\": \"no\"} */\n\xef\xbb\xbf{\"command\": \"d\"} // end"),
                ElementsAre("a", "b}", "c", "d"));
    EXPECT_THAT(cut(""), ElementsAre());
}

TEST(CommandStream, nothing_past_a_command_is_read_before_it_is_given) {
    for (const std::string first : {R"({"command": "a"})", R"({"command": ?)", "{\"command\": \"a\n", "x"}) {
        std::istringstream bytes(first + "\n{\"command\": \"b\"}");
        CommandStream stream{JsonSource(bytes)};
        ASSERT_TRUE(stream.next());
        EXPECT_EQ(bytes.tellg(), first.size()) << first;
    }
}

TEST(CommandStream, malformed_text_gets_one_error_with_its_line_and_the_next_command_works) {
    const std::vector<std::string> faults{
        R"({"command": "x", "params": {"frames": 1})",
        R"({"command": "x", "params":)",
        R"({"command": "x", "params": {"v": [1, 2,)",
        R"({"command": "x)",
        R"({"command": "x, "params": {"a": 1}})",
        R"({"command": "x" "params": {"a": {"b": 1}}})",
        R"({"command": "x", "params": {"v": [1, 2}})",
        R"({"command": "x", "params": {"v": NaN}})",
        R"({'command': 'x'})",
        R"({command: x})",
        R"({)",
        R"(})",
        R"(it's "stray text)",
        R"(42)",
        "{\"command\": ?,\n  \"params\": {\"a\": [\n    {\"b\": 1},\n    {\"b\": 2}\n  ]}\n}",
        "{\"command\": ?\n// {\"command\": \"no\"}\n/*\n{\"command\": \"no\"}\n*/",
        std::string("{\"a\": \0}", 8),
    };
    for (const std::string& fault : faults) {
        for (const std::string next : {R"({"command": "b"})", "{\n  \"params\": {},\n  \"command\": \"b\"\n}"}) {
            EXPECT_THAT(cut(R"({"command": "a"})" + ('\n' + fault).append("\n").append(next)),
                        ElementsAre("a", HasSubstr("line 2"), "b"))
                << fault;
        }
    }
}

TEST(CommandStream, a_command_is_found_again_on_the_same_line_and_when_indented) {
    EXPECT_THAT(cut(R"({"command": "x" {"command": "a"} oops {"command": "b"})"),
                ElementsAre(HasSubstr("column 17"), "a", HasSubstr("column 34"), "b"));
    EXPECT_THAT(cut("  {\"command\": \"x\", \"params\":\n  {\"command\": \"a\"}\n  {\"command\": \"b\"}"),
                ElementsAre(HasSubstr("from line 1"), "a", "b"));
}

TEST(CommandStream, bad_lines_in_a_row_get_an_error_each) {
    EXPECT_THAT(cut("{oops\nhello\n{\"a\": }\n}\n{\"b\" 1}\n{\"command\": \"a\"}\n{\"command\""),
                ElementsAre(HasSubstr("line 1"), HasSubstr("line 2"), HasSubstr("line 3"), HasSubstr("line 4"),
                            HasSubstr("line 5"), "a", HasSubstr("line 7")));
}

TEST(CommandStream, a_comment_that_is_never_closed_is_reported_and_runs_nothing) {
    EXPECT_THAT(cut("\n/* {\"command\": \"no\"}\n{\"command\": \"no\"}"),
                ElementsAre(HasSubstr("line 2, column 1: this comment is never closed")));
}

TEST(CommandStream, lines_are_counted_through_a_long_stream) {
    std::string input;
    for (int i = 0; i < 5000; ++i) {
        input += "{\"command\":\n\"a\"}\n";
    }
    EXPECT_THAT(cut(input + "  ?").back(), HasSubstr("line 10001, column 3"));
}

TEST(CommandStream, utf16_is_read) {
    std::string input = "\xff\xfe";
    for (const char letter : std::string_view("{\"command\": \"a\"}\r\n{\"command\": \"b\"}")) {
        input.append({letter, '\0'});
    }
    EXPECT_THAT(cut(input), ElementsAre("a", "b"));
}

} // namespace
} // namespace crumple::test
