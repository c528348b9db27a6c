#include "fuzz/mutation.hpp"

#include "io/cbor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>

namespace crumple::fuzz {
namespace {

using cbor::ItemType;
using Random = std::minstd_rand;

struct Value {
    const char* start = nullptr; ///< Of its key, if it has one.
    std::string_view bytes;
    ItemType item_type = ItemType::null;
};

/// By their key, or that of the list that holds them. Choosing a key first keeps long lists from taking every turn.
using Values = std::map<std::string_view, std::vector<Value>>;

void add_cbor(const cbor::Item& parent, std::string_view key, Values& values) {
    cbor::Item::Children children = parent.children();
    while (std::optional<cbor::Item> child = children.next()) {
        const char* const start = child->encoded().data();
        if (parent.item_type() == ItemType::map) {
            key = child->content();
            child = children.next();
        }
        values[key].push_back({start, child->encoded(), child->item_type()});
        add_cbor(*child, key, values);
    }
}

/// Finds JSON's values, and the numbers of any other text.
class TextScanner {
public:
    explicit TextScanner(std::string_view text) : rest_(text) {}

    void scan(std::string_view key, Values& values, int depth = 0) {
        const char* key_start = nullptr;
        while (!rest_.empty() && (depth == 0 || (rest_[0] != ']' && rest_[0] != '}'))) {
            const char* const start = rest_.data();
            const std::optional<ItemType> item_type = pass_token(key, values, depth);
            const std::string_view bytes(start, std::to_address(rest_.begin()));
            if (item_type == ItemType::text && rest_.starts_with(':')) {
                key = bytes;
                key_start = start;
            } else if (item_type) {
                values[key].push_back({key_start != nullptr ? key_start : start, bytes, *item_type});
                key_start = nullptr;
            }
        }
    }

private:
    void pass(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

    std::optional<ItemType> pass_token(std::string_view key, Values& values, int depth) {
        constexpr int deepest = 50;
        const char first = rest_[0];
        if (rest_.starts_with("true") || rest_.starts_with("false")) {
            pass(first == 't' ? 4 : 5);
            return ItemType::boolean;
        }
        pass(1);
        if ((first == '[' || first == '{') && depth < deepest) {
            scan(key, values, depth + 1);
            pass(1);
            return first == '[' ? ItemType::list : ItemType::map;
        }
        if (first == '"') {
            pass(rest_.find('"'));
            pass(1);
            return ItemType::text;
        }
        if (first == '-' || (first >= '0' && first <= '9')) {
            pass(rest_.find_first_not_of("0123456789.e+-"));
            return ItemType::float64;
        }
        return {};
    }

    std::string_view rest_;
};

Values values_of(std::string_view input, Syntax syntax) {
    Values values;
    if (syntax == Syntax::text) {
        TextScanner(input).scan("", values);
    } else if (const Result<cbor::Item> root = cbor::Item::parse(input)) {
        add_cbor(*root, "", values);
    }
    return values;
}

template <class Items> const auto& any_of(const Items& items, Random& random) {
    return *std::next(items.begin(), static_cast<std::ptrdiff_t>(random() % items.size()));
}

/// Ranges end at round numbers, and counts overflow at powers of two.
double number_near(double old, Random& random) {
    const auto from = [&](int least, int most) { return std::uniform_int_distribution(least, most)(random); };
    switch (random() % 8) {
    case 0: return 0;
    case 1: return from(-2, 20);
    case 2: return old + from(-1, 1);
    case 3: return old * from(-10, 10) / 4;
    case 4: return std::ldexp(1, from(0, 33)) - from(0, 1);
    case 5: return (random() % 2 == 0 ? 1 : -1) * std::pow(10, from(-40, 38));
    default: return (random() % 4 == 0 ? -1 : 1) * std::pow(10, from(-6, 9));
    }
}

std::string changed_cbor(const Value& value, Scramble scramble, Random& random) {
    const cbor::Item item = *cbor::Item::parse(value.bytes);
    cbor::Writer writer;
    switch (value.item_type) {
    case ItemType::boolean: writer.boolean(!item.boolean()); break;
    case ItemType::integer:
        writer.integer(std::llround(std::clamp(number_near(static_cast<double>(item.integer()), random), -9e18, 9e18)));
        break;
    case ItemType::float32: writer.number(static_cast<float>(number_near(item.float32(), random))); break;
    case ItemType::float64: writer.number(number_near(item.float64(), random)); break;
    case ItemType::text: writer.text(scramble(item.content())); break;
    case ItemType::bytes: writer.bytes(scramble(item.content())); break;
    case ItemType::null: writer.integer(static_cast<std::int64_t>(random() % 8)); break;
    case ItemType::list: return "\x9f\xff";
    case ItemType::map: return "\xbf\xff";
    }
    return writer.written();
}

std::string changed_text(const Value& value, Random& random) {
    constexpr std::array<std::string_view, 6> others{"null", "[]", "{}", R"("")", "0", "[0, 0, 0]"};
    switch (value.item_type) {
    case ItemType::boolean: return value.bytes == "true" ? "false" : "true";
    case ItemType::float64:
        return fmt::format("{:.12g}", number_near(std::strtod(std::string(value.bytes).c_str(), nullptr), random));
    default: return std::string(any_of(others, random));
    }
}

/// `part` is a view into `input`.
std::string replaced(std::string_view input, std::string_view part, std::string_view with) {
    return std::string(input).replace(part.data() - input.data(), part.size(), with);
}

} // namespace

std::string mutated(std::string_view input, Syntax syntax, Scramble scramble, Random& random) {
    const Values values = random() % 4 == 0 ? Values() : values_of(input, syntax);
    if (values.empty()) {
        return scramble(input);
    }
    const std::vector<Value>& alike = any_of(values, random).second;
    const Value& value = any_of(alike, random);
    const std::string_view member(value.start, value.bytes.data() + value.bytes.size());
    const std::string_view comma = syntax == Syntax::text ? "," : "";
    const bool has_comma = input.substr(member.data() + member.size() - input.data()).starts_with(comma);
    switch (random() % 10) {
    case 0: return replaced(input, {member.data(), member.size() + (has_comma ? comma.size() : 0)}, "");
    case 1: return replaced(input, member, fmt::format("{0}{1}{0}", member, comma));
    case 2: return replaced(input, value.bytes, any_of(alike, random).bytes);
    default: break;
    }
    return replaced(input, value.bytes,
                    syntax == Syntax::text ? changed_text(value, random) : changed_cbor(value, scramble, random));
}

std::string crossed(std::string_view input, std::string_view donor, Syntax syntax, Random& random) {
    const Values given = values_of(donor, syntax);
    Values places = values_of(input, syntax);
    std::erase_if(places, [&](const auto& each) { return !given.contains(each.first); });
    if (places.empty()) {
        return {};
    }
    const auto& [key, alike] = any_of(places, random);
    return replaced(input, any_of(alike, random).bytes, any_of(given.at(key), random).bytes);
}

} // namespace crumple::fuzz
