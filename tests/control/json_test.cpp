#include "control/driver.hpp"
#include "control/scalars.hpp"
#include "support/patterns.hpp"

#include <bit>

namespace crumple::test {
namespace {

std::string plain(const std::string& json) { return to_line(must(parse_json(json))); }

TEST(Json, members_keep_their_order_and_numbers_their_digits) {
    const std::string json = R"({"b": [1.50, -0, 1e-7, -3, 18446744073709551615], "a": {"t": true, "n": null}})";
    EXPECT_EQ(plain(json), json);
    EXPECT_EQ(plain("12 "), "12");
}

TEST(Json, comments_and_trailing_commas_are_allowed_outside_strings) {
    EXPECT_EQ(plain("// a \"b\n{/* , */\"a\": [1, 2, /* c */ ], \"b//\": \"/*,]\\\"\", // }\r\n} /**/"),
              R"({"a": [1, 2], "b//": "/*,]\""})");
    for (const char* const broken : {"[,]", "{,}", "[1,,]", "[1 /* ]", "[1] /*/", "[1/**/2]", "1x"}) {
        EXPECT_TRUE(refused(parse_json(broken), ErrorCode::json, "line 1")) << broken;
    }
}

TEST(Json, byte_order_marks_and_utf16_read_as_plain_text) {
    using namespace std::string_literals;
    EXPECT_EQ(plain("\xef\xbb\xbf[\"é\"]"), "[\"é\"]");
    EXPECT_EQ(plain("\xff\xfe[\0\"\0\xe9\0\"\0]\0"s), "[\"é\"]");
    EXPECT_EQ(plain("\xfe\xff\0[\0\"\0\xe9\0\"\0]"s), "[\"é\"]");
    EXPECT_FALSE(parse_json("\xff\xfe[\0\"\0\x3d\xd8x\0\"\0]\0"s)) << "half of a surrogate pair";
}

TEST(Json, a_fault_is_placed_by_line_column_and_path) {
    EXPECT_TRUE(refused(parse_json("{\"a\": {\r\n  \"é\": [1, ?]}}"), ErrorCode::json, "a.é[1]: line 2, column 12"));
    EXPECT_TRUE(refused(parse_json("{\"a\": 1\n \"b\": 2}"), ErrorCode::json, "line 2"));
    EXPECT_TRUE(refused(parse_json("\n{\"a\": [1]"), ErrorCode::json, "line 2, column 1: this '{' is never closed"));
    EXPECT_TRUE(refused(parse_json("{\"a\": \"b\n}"), ErrorCode::json, "line 1, column 9: the string has no closing"));
    EXPECT_TRUE(refused(parse_json("{}\n{}"), ErrorCode::json, "line 2, column 1: there is more text"));
    EXPECT_TRUE(refused(parse_json("[\"\xe9t\"]"), ErrorCode::json, "UTF-8"));
    EXPECT_TRUE(refused(parse_json(" "), ErrorCode::json, "end of input"));
}

TEST(Json, a_duplicate_key_is_refused_by_name) {
    EXPECT_TRUE(refused(parse_json(R"({"a": {"b": 1, "c": 2, "b": 3}})"), ErrorCode::duplicate_name, "a.b: line 1"));
    std::string many = "{";
    for (int i = 0; i < 40; ++i) {
        many += '"' + std::to_string(i) + "\": 0, ";
    }
    EXPECT_TRUE(parse_json(many + '}'));
    for (int i = 0; i < 40; ++i) {
        EXPECT_TRUE(refused(parse_json(many + '"' + std::to_string(i) + "\": 1}"), ErrorCode::duplicate_name, "twice"))
            << i;
    }
}

TEST(Json, nesting_has_a_limit) {
    EXPECT_TRUE(parse_json(std::string(128, '[') + std::string(128, ']')));
    EXPECT_TRUE(refused(parse_json(std::string(1'000'000, '[')), ErrorCode::capacity, "more than 128 deep"));
}

TEST(Json, a_float_prints_in_its_shortest_form_and_reads_back_to_the_bit) {
    EXPECT_EQ(to_line(Json::number(0.1f)), "0.1");
    EXPECT_EQ(to_line(Json::number(1200.0f)), "1200");
    EXPECT_EQ(to_line(Json::number(std::numeric_limits<float>::infinity())), "null");
    // The first is rounded wrongly by a reader that goes through a double.
    std::vector<float> values{7.038531e-26f, -0.0f, std::numeric_limits<float>::max(), 1e-45f};
    for (std::uint32_t bits = 0; bits < 0x7f800000; bits += 1'000'003) {
        values.push_back(std::bit_cast<float>(bits));
    }
    for (const float value : values) {
        const float read = must(control::to_float(must(parse_json(to_line(Json::number(value))))));
        ASSERT_EQ(std::bit_cast<std::uint32_t>(read), std::bit_cast<std::uint32_t>(value)) << value;
    }
}

TEST(Json, any_bytes_are_written_as_valid_json) {
    EXPECT_EQ(to_line(Json::string("a\"\\\n\x01é\xff")), "\"a\\\"\\\\\\n\\u0001é\xef\xbf\xbd\"");
}

TEST(Json, a_page_has_short_lines_and_reads_back_the_same) {
    Json heights = Json::list();
    for (int i = 0; i < 500; ++i) {
        heights.add(Json::number(i * 0.25));
    }
    const Json json = Json::object().add("a", must(parse_json(R"({"b": [1, 2], "c": {}})"))).add("h", heights);
    const std::string page = to_page(json);
    EXPECT_THAT(page, testing::StartsWith("{\n  \"a\": {\"b\": [1, 2], \"c\": {}},\n  \"h\": [\n    0, 0.25, "));
    EXPECT_THAT(page, testing::Not(contains_match("[^\n]{121}")));
    EXPECT_EQ(plain(page), to_line(json));
}

} // namespace
} // namespace crumple::test
