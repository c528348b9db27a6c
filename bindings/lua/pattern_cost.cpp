#include "pattern_cost.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

namespace crumple::lua {
namespace {

constexpr std::size_t none = std::string_view::npos;
// Lua raises an error past these.
constexpr std::size_t max_captures = 32;
constexpr int deepest_match = 200;

unsigned char byte(char c) { return static_cast<unsigned char>(c); }

// For the letter or the character after a `%`.
bool is_in_class(unsigned char c, unsigned char name) {
    const auto unless_upper_case = [name](int is_in) { return (is_in != 0) == (std::islower(name) != 0); };
    switch (std::tolower(name)) {
    case 'a': return unless_upper_case(std::isalpha(c));
    case 'c': return unless_upper_case(std::iscntrl(c));
    case 'd': return unless_upper_case(std::isdigit(c));
    case 'g': return unless_upper_case(std::isgraph(c));
    case 'l': return unless_upper_case(std::islower(c));
    case 'p': return unless_upper_case(std::ispunct(c));
    case 's': return unless_upper_case(std::isspace(c));
    case 'u': return unless_upper_case(std::isupper(c));
    case 'w': return unless_upper_case(std::isalnum(c));
    case 'x': return unless_upper_case(std::isxdigit(c));
    case 'z': return unless_upper_case(c == 0 ? 1 : 0);
    default: return c == name;
    }
}

// `set` is `a`, `.`, `%a` or `[…]`.
bool is_in_set(unsigned char c, std::string_view set) {
    if (set.size() <= 2) {
        return set.size() == 2 ? is_in_class(c, byte(set[1])) : set == "." || c == byte(set[0]);
    }
    const bool is_inverted = set[1] == '^';
    std::string_view rest = set.substr(is_inverted ? 2 : 1);
    bool found = false;
    while (!found && rest.size() > 1) {
        const bool is_range = rest[0] != '%' && rest.size() > 3 && rest[1] == '-';
        if (is_range) {
            found = byte(rest[0]) <= c && c <= byte(rest[2]);
        } else {
            found = rest[0] == '%' ? is_in_class(c, byte(rest[1])) : c == byte(rest[0]);
        }
        const std::size_t single = rest[0] == '%' ? 2 : 1;
        rest.remove_prefix(is_range ? 3 : single);
    }
    return found != is_inverted;
}

// Of the set that the pattern starts with. Past its end if the set is not closed.
std::size_t length_of_set(std::string_view pattern) {
    const auto after = [&](std::size_t at) { return at + (at < pattern.size() && pattern[at] == '%' ? 2 : 1); };
    if (!pattern.starts_with('[')) {
        return after(0);
    }
    std::size_t at = after(pattern.starts_with("[^") ? 2 : 1);
    while (at < pattern.size() && pattern[at] != ']') {
        at = after(at);
    }
    return at + 1;
}

struct Item {
    enum class Kind { set, open, close, repeat_of_capture, balance, frontier, end, malformed };
    Kind kind = Kind::set;
    std::string_view text;
    char repetition = 0;
    std::size_t capture = 0;
};

// Takes it off the front of the pattern.
Item next_item(std::string_view& pattern) {
    using Kind = Item::Kind;
    const auto take = [&](Kind kind, std::size_t skipped, std::size_t length) {
        const bool is_whole = skipped + length <= pattern.size();
        const Item item = is_whole ? Item{kind, pattern.substr(skipped, length)} : Item{Kind::malformed};
        pattern.remove_prefix(is_whole ? skipped + length : pattern.size());
        return item;
    };
    if (pattern == "$") {
        return take(Kind::end, 0, 1);
    }
    if (pattern[0] == '(' || pattern[0] == ')') {
        return take(pattern[0] == '(' ? Kind::open : Kind::close, 0, 1);
    }
    if (pattern.starts_with("%b")) {
        return take(Kind::balance, 2, 2);
    }
    if (pattern.starts_with("%f")) {
        return take(pattern.starts_with("%f[") ? Kind::frontier : Kind::malformed, 2, length_of_set(pattern.substr(2)));
    }
    if (pattern.size() > 1 && pattern[0] == '%' && std::isdigit(byte(pattern[1])) != 0) {
        return take(Kind::repeat_of_capture, 1, 1);
    }
    Item item = take(Kind::set, 0, length_of_set(pattern));
    if (!pattern.empty() && std::string_view("*+-?").find(pattern[0]) != none) {
        item.repetition = take(Kind::set, 0, 1).text[0];
    }
    return item;
}

class Matcher {
public:
    Matcher(std::string_view text, std::string_view pattern, std::int64_t limit) : text_(text), limit_(limit) {
        std::vector<std::size_t> open;
        std::size_t captures = 0;
        while (!pattern.empty()) {
            Item item = next_item(pattern);
            if (item.kind == Item::Kind::open && captures < max_captures) {
                item.capture = open.emplace_back(captures++);
                captures_[item.capture].is_position = pattern.starts_with(')');
            } else if (item.kind == Item::Kind::close && !open.empty()) {
                item.capture = open.back();
                open.pop_back();
            } else if (item.kind == Item::Kind::open || item.kind == Item::Kind::close) {
                item.kind = Item::Kind::malformed;
            }
            items_.push_back(item);
        }
    }

    std::int64_t cost() const { return cost_; }
    bool is_over() const { return cost_ > limit_ || raises_; }

    /// Where the items from `first` on end if they start `at`, or `none`.
    std::size_t match(std::size_t at, std::size_t first = 0, int depth = 0) {
        raises_ = raises_ || depth > deepest_match;
        ++cost_;
        for (std::size_t i = first; i < items_.size() && at != none && !is_over(); ++i) {
            const Item& item = items_[i];
            if (item.repetition == 0) {
                at = pass(item, at);
            } else if (fits(item, at)) {
                return repeat(i, at, depth + 1);
            } else if (item.repetition == '+') {
                return none;
            }
        }
        return is_over() ? none : at;
    }

private:
    struct Capture {
        std::size_t start = 0, end = 0;
        bool is_position = false;
    };

    bool fits(const Item& item, std::size_t at) {
        cost_ += 1 + std::ssize(item.text) / 8;
        return at < text_.size() && is_in_set(byte(text_[at]), item.text);
    }

    std::size_t repeat(std::size_t index, std::size_t at, int depth) {
        const Item& item = items_[index];
        std::size_t end = match_if(item.repetition == '-', at, index, depth);
        std::size_t count = 0;
        while (end == none && !is_over() && (item.repetition != '?' || count == 0) && fits(item, at + count)) {
            end = match_if(item.repetition == '-', at + ++count, index, depth);
        }
        const std::size_t least = item.repetition == '+' ? 1 : 0;
        for (++count; item.repetition != '-' && end == none && !is_over() && count-- > least;) {
            end = match(at + count, index + 1, depth);
        }
        return end;
    }

    std::size_t match_if(bool is_lazy, std::size_t at, std::size_t index, int depth) {
        return is_lazy ? match(at, index + 1, depth) : none;
    }

    // For an item that matches in one way or none.
    std::size_t pass(const Item& item, std::size_t at) {
        ++cost_;
        switch (item.kind) {
        case Item::Kind::set: return fits(item, at) ? at + 1 : none;
        case Item::Kind::open: return captures_[item.capture].start = at;
        case Item::Kind::close: return captures_[item.capture].end = at;
        case Item::Kind::repeat_of_capture: return pass_capture(item.text[0], at);
        case Item::Kind::balance: return pass_balance(item.text[0], item.text[1], at);
        case Item::Kind::frontier: return is_frontier(item.text, at) ? at : none;
        case Item::Kind::end: return at == text_.size() ? at : none;
        case Item::Kind::malformed: break;
        }
        raises_ = true;
        return none;
    }

    bool is_frontier(std::string_view set, std::size_t at) {
        cost_ += std::ssize(set) / 4;
        return !is_in_set(at > 0 ? byte(text_[at - 1]) : 0, set) &&
               is_in_set(at < text_.size() ? byte(text_[at]) : 0, set);
    }

    std::size_t pass_capture(char digit, std::size_t at) {
        const Capture& capture = captures_[std::max(digit - '1', 0)];
        const std::string_view wanted = text_.substr(capture.start, capture.end - capture.start);
        cost_ += std::ssize(wanted) / 8;
        return !capture.is_position && text_.substr(at).starts_with(wanted) ? at + wanted.size() : none;
    }

    std::size_t pass_balance(char opening, char closing, std::size_t at) {
        std::size_t depth = at < text_.size() && text_[at] == opening ? 1 : 0;
        for (++at; depth > 0 && at < text_.size(); ++at, ++cost_) {
            if (text_[at] == closing && --depth == 0) {
                return at + 1;
            }
            depth += text_[at] == opening && opening != closing ? 1 : 0;
        }
        return none;
    }

    std::string_view text_;
    std::vector<Item> items_;
    std::array<Capture, max_captures> captures_{};
    std::int64_t limit_;
    std::int64_t cost_ = 0;
    bool raises_ = false;
};

std::int64_t plain_cost(std::string_view text, std::string_view wanted, std::int64_t limit) {
    std::int64_t bytes = 0;
    for (; text.size() >= wanted.size() && bytes / 8 <= limit; text.remove_prefix(1)) {
        const std::int64_t alike = std::ranges::mismatch(wanted, text).in1 - wanted.begin();
        bytes += 1 + alike;
        if (alike == std::ssize(wanted)) {
            break;
        }
    }
    return bytes / 8;
}

} // namespace

std::int64_t pattern_cost(std::string_view text, std::size_t start, std::string_view pattern, Search search,
                          std::int64_t limit) {
    if (search == Search::plain) {
        return plain_cost(text.substr(std::min(start, text.size())), pattern, limit);
    }
    // Its items are held outside Lua's memory.
    constexpr std::int64_t cost_of_an_item = 16;
    const std::int64_t parsing = std::ssize(pattern) * cost_of_an_item;
    if (parsing > limit) {
        return parsing;
    }
    const bool is_anchored = search != Search::iterated && pattern.starts_with('^');
    Matcher matcher(text, pattern.substr(is_anchored ? 1 : 0), limit);
    std::size_t last_end = none;
    for (std::size_t at = start; at <= text.size() && !matcher.is_over();) {
        const std::size_t end = matcher.match(at);
        if (is_anchored || (end != none && search == Search::first)) {
            break;
        }
        const bool is_new = end != none && end != last_end;
        at = is_new ? end : at + 1;
        last_end = is_new ? end : last_end;
    }
    return parsing + matcher.cost();
}

} // namespace crumple::lua
