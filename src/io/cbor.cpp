#include "io/cbor.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <bit>

namespace crumple::cbor {
namespace {

// The top three bits of an item's first byte.
constexpr unsigned positive = 0, negative = 1, byte_string = 2, text_string = 3;
// Whole first bytes.
constexpr std::uint8_t open_list = 0x9f, open_map = 0xbf, is_false = 0xf4, is_true = 0xf5, is_null = 0xf6,
                       float32_byte = 0xfa, float64_byte = 0xfb, close = 0xff;
/// The low five bits are the argument itself below this, and from here on say that 1, 2, 4 or 8 bytes hold it.
constexpr unsigned first_wide = 24;

struct Head {
    std::uint8_t first = close;
    std::uint64_t argument = 0;
    std::size_t size = 1;

    unsigned major() const { return first >> 5U; }
    bool is_string() const { return major() == byte_string || major() == text_string; }
    bool opens() const { return first == open_list || first == open_map; }
};

/// `bytes` is not empty. Its head may reach past its end.
Head head_of(std::string_view bytes) {
    Head head{static_cast<std::uint8_t>(bytes.front())};
    head.argument = head.first & 31U;
    if (head.argument >= first_wide && head.argument < first_wide + 4) {
        head.size += std::size_t{1} << (head.argument - first_wide);
        head.argument = 0;
        for (const char byte : bytes.substr(1, head.size - 1)) {
            head.argument = head.argument << 8U | static_cast<std::uint8_t>(byte);
        }
    }
    return head;
}

bool is_known(const Head& head) {
    if (head.major() <= text_string) {
        return (head.first & 31U) < first_wide + 4 && head.argument >> 63U == 0;
    }
    return head.opens() || head.first == float32_byte || head.first == float64_byte ||
           (head.first >= is_false && head.first <= is_null);
}

/// Takes one item from the front of `rest`, or fails.
bool check_item(std::string_view& rest, unsigned depth) {
    const Head head = rest.empty() ? Head{} : head_of(rest);
    const std::uint64_t size = head.size + (head.is_string() ? head.argument : 0);
    if (!is_known(head) || size > rest.size() || depth > max_depth) {
        return false;
    }
    rest.remove_prefix(size);
    if (!head.opens()) {
        return true;
    }
    while (!rest.empty() && head_of(rest).first != close) {
        const bool has_key =
            head.first == open_list || (head_of(rest).major() == text_string && check_item(rest, depth + 1));
        if (!has_key || !check_item(rest, depth + 1)) {
            return false;
        }
    }
    const bool is_closed = !rest.empty();
    rest.remove_prefix(is_closed ? 1 : 0);
    return is_closed;
}

/// Of the item at the front of checked bytes.
std::size_t size_of(std::string_view bytes) {
    std::size_t size = 0;
    std::size_t open = 0;
    do {
        const Head head = head_of(bytes.substr(size));
        size += head.size + (head.is_string() ? head.argument : 0);
        open += head.opens() ? 1 : 0;
        open -= head.first == close ? 1 : 0;
    } while (open > 0);
    return size;
}

std::string summary(const Item& item) {
    switch (item.item_type()) {
    case ItemType::null: return "none";
    case ItemType::boolean: return item.boolean() ? "true" : "false";
    case ItemType::integer: return std::to_string(item.integer());
    case ItemType::float32: return fmt::format("{}", item.float32());
    case ItemType::float64: return fmt::format("{}", item.float64());
    case ItemType::text: return std::string(item.content());
    case ItemType::bytes: return fmt::format("{} bytes", item.content().size());
    case ItemType::list: return fmt::format("a list of {}", item.child_count());
    case ItemType::map: break;
    }
    return item.child_count() == 2 ? summary(*item.children().next()) : "present";
}

} // namespace

void Writer::big_endian(std::uint64_t value, unsigned size) {
    while (size-- > 0) {
        out_ += static_cast<char>(value >> (8 * size));
    }
}

void Writer::head(unsigned major, std::uint64_t argument) {
    if (argument < first_wide) {
        big_endian(major << 5U | argument, 1);
        return;
    }
    const unsigned size = std::bit_ceil((static_cast<unsigned>(std::bit_width(argument)) + 7) / 8);
    big_endian(major << 5U | (first_wide + std::countr_zero(size)), 1);
    big_endian(argument, size);
}

void Writer::null() { big_endian(is_null, 1); }
void Writer::boolean(bool value) { big_endian(value ? is_true : is_false, 1); }
void Writer::integer(std::int64_t value) { head(value < 0 ? negative : positive, value < 0 ? ~value : value); }
void Writer::begin_list() { big_endian(open_list, 1); }
void Writer::begin_map() { big_endian(open_map, 1); }
void Writer::end() { big_endian(close, 1); }

void Writer::number(float value) {
    big_endian(float32_byte, 1);
    big_endian(std::bit_cast<std::uint32_t>(value), sizeof value);
}

void Writer::number(double value) {
    big_endian(float64_byte, 1);
    big_endian(std::bit_cast<std::uint64_t>(value), sizeof value);
}

void Writer::text(std::string_view value) {
    head(text_string, value.size());
    out_ += value;
}

void Writer::bytes(std::string_view value) {
    head(byte_string, value.size());
    out_ += value;
}

Result<Item> Item::parse(std::string_view document) {
    std::string_view rest = document;
    if (!check_item(rest, 0) || !rest.empty()) {
        return fail(ErrorCode::corrupt, "", "its content makes no sense at byte {}", document.size() - rest.size());
    }
    return Item(document);
}

ItemType Item::item_type() const {
    const Head head = head_of(encoded_);
    switch (head.first) {
    case is_null: return ItemType::null;
    case is_false:
    case is_true: return ItemType::boolean;
    case float32_byte: return ItemType::float32;
    case float64_byte: return ItemType::float64;
    case open_list: return ItemType::list;
    case open_map: return ItemType::map;
    default: break;
    }
    if (!head.is_string()) {
        return ItemType::integer;
    }
    return head.major() == text_string ? ItemType::text : ItemType::bytes;
}

bool Item::boolean() const { return head_of(encoded_).first == is_true; }
float Item::float32() const { return std::bit_cast<float>(static_cast<std::uint32_t>(head_of(encoded_).argument)); }
double Item::float64() const { return std::bit_cast<double>(head_of(encoded_).argument); }
std::string_view Item::content() const { return encoded_.substr(head_of(encoded_).size); }

std::int64_t Item::integer() const {
    const Head head = head_of(encoded_);
    return static_cast<std::int64_t>(head.major() == negative ? ~head.argument : head.argument);
}

std::optional<Item> Item::Children::next() {
    if (rest_.empty()) {
        return {};
    }
    const Item child(rest_.substr(0, size_of(rest_)));
    rest_.remove_prefix(child.encoded_.size());
    return child;
}

Item::Children Item::children() const {
    Children all;
    all.rest_ = head_of(encoded_).opens() ? encoded_.substr(1, encoded_.size() - 2) : std::string_view();
    return all;
}

std::size_t Item::child_count() const {
    std::size_t count = 0;
    for (Children all = children(); all.next();) {
        ++count;
    }
    return count;
}

Item Item::operator[](std::string_view key) const {
    Children all = item_type() == ItemType::map ? children() : Children();
    while (const std::optional<Item> name = all.next()) {
        if (const Item value = *all.next(); name->content() == key) {
            return value;
        }
    }
    return Item("\xf6");
}

std::optional<Mismatch> first_mismatch(const Item& a, const Item& b) {
    if (a.encoded() == b.encoded()) {
        return {};
    }
    Item::Children of_a = a.children();
    Item::Children of_b = b.children();
    const std::size_t count =
        a.item_type() == b.item_type() && a.child_count() == b.child_count() ? a.child_count() : 0;
    const bool has_keys = a.item_type() == ItemType::map;
    for (std::size_t i = 0; i < count; i += has_keys ? 2 : 1) {
        const std::string_view key = has_keys ? of_a.next()->content() : "";
        if (has_keys && of_b.next()->content() != key) {
            break;
        }
        if (std::optional<Mismatch> found = first_mismatch(*of_a.next(), *of_b.next())) {
            found->path = join_path(has_keys ? std::string(key) : fmt::format("[{}]", i), found->path);
            return found;
        }
    }
    return Mismatch{"", summary(a), summary(b)};
}

} // namespace crumple::cbor
