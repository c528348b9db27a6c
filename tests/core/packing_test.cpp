#include "io/base64.hpp"
#include "io/compression.hpp"
#include "io/packing.hpp"
#include "support/expect.hpp"

namespace crumple::test {
namespace {

using namespace std::string_literals;

// From appendix A of RFC 8949.
TEST(Cbor, numbers_and_lists_are_written_and_read_as_the_standard_has_them) {
    const std::vector<std::pair<std::int64_t, std::string>> cases{
        {23, "\x17"s},
        {24, "\x18\x18"s},
        {1000, "\x19\x03\xe8"s},
        {1'000'000, "\x1a\x00\x0f\x42\x40"s},
        {1'000'000'000'000, "\x1b\x00\x00\x00\xe8\xd4\xa5\x10\x00"s},
        {-1, std::string{0x20}},
        {-1000, "\x39\x03\xe7"s}};
    for (const auto& [value, bytes] : cases) {
        EXPECT_EQ(packed(value), bytes) << value;
        EXPECT_EQ(must(unpacked<std::int64_t>(must(cbor::Item::parse(bytes)))), value);
    }
    EXPECT_EQ(packed(100000.0f), "\xfa\x47\xc3\x50\x00"s);
    EXPECT_EQ(packed(1.1), "\xfb\x3f\xf1\x99\x99\x99\x99\x99\x9a"s);
    EXPECT_EQ(packed("IETF"s), "dIETF"); // 0x64 opens a text of four bytes.
    EXPECT_EQ(packed(std::vector<float>()), "\x9f\xff");
}

TEST(Cbor, that_is_cut_short_too_deep_or_followed_by_more_is_refused) {
    for (const std::string& bytes :
         {""s, "\x19\x03"s, "dIET"s, "\x9f\x01"s, "\xbf\x61k\xff"s, "\xbf\x01\x01\xff"s, "\xff"s, "\x01\x01"s,
          "\x7b\xff\xff\xff\xff\xff\xff\xff\xff"s, std::string(5000, '\x9f') + std::string(5000, '\xff')}) {
        EXPECT_TRUE(refused(cbor::Item::parse(bytes), ErrorCode::corrupt, "at byte")) << bytes.size();
    }
}

TEST(Packing, refuses_a_value_of_another_kind_or_size) {
    const auto as = []<class T>(const std::string& bytes, T) { return unpacked<T>(must(cbor::Item::parse(bytes))); };
    EXPECT_TRUE(refused(as(packed(1.0), 0.0f), ErrorCode::corrupt, "kind"));
    EXPECT_TRUE(refused(as(packed(-1), 0U), ErrorCode::corrupt, "kind"));
    EXPECT_TRUE(refused(as(packed(Vec2{}), Vec3{}), ErrorCode::corrupt, "3 elements"));
}

TEST(Compression, against_a_base_takes_room_only_for_the_change_and_keeps_to_its_limit) {
    std::string base;
    for (std::uint64_t i = 0; i < 5000; ++i) {
        base += packed(noise(i));
    }
    std::string changed = base;
    changed[9000] ^= 1;
    const std::string delta = must(compress(changed, base));
    EXPECT_LT(delta.size(), 100U);
    EXPECT_EQ(must(decompress(delta, changed.size(), base)), changed);
    EXPECT_TRUE(refused(decompress(delta, changed.size() - 1, base), ErrorCode::capacity, "limit"));
    EXPECT_TRUE(refused(decompress(delta, changed.size()), ErrorCode::corrupt, "unpacked"));
}

// From section 10 of RFC 4648.
TEST(Base64, is_the_standard_one) {
    for (const auto& [bytes, text] : {std::pair("", ""), {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}}) {
        EXPECT_EQ(to_base64(bytes), text);
        EXPECT_EQ(from_base64(text), bytes);
    }
}

} // namespace
} // namespace crumple::test
