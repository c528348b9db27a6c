#include "io/json_source.hpp"

#include "io/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <utility>

namespace crumple {

JsonSource::JsonSource(std::string text) : text_(to_plain_utf8(std::move(text))) {}

JsonSource::JsonSource(std::istream& stream, std::size_t most) : stream_(&stream), max_buffered_(most) {
    if (at(0) >= 0xfe) { // Its byte-order mark starts with a byte that UTF-8 never has.
        read_to(max_buffered_ + 1);
        text_ = to_plain_utf8(std::move(text_));
        stream_ = nullptr;
    }
}

bool JsonSource::read_to(std::size_t index) {
    for (char byte = 0; index >= text_.size(); text_ += byte) {
        is_cut_short_ |= stream_ != nullptr && text_offset_ + text_.size() - first_.offset > max_buffered_;
        if (stream_ == nullptr || is_cut_short_ || !stream_->get(byte)) {
            return false;
        }
    }
    return true;
}

bool JsonSource::has(std::size_t offset, std::string_view text) {
    return std::ranges::all_of(text, [&](unsigned char byte) { return at(offset++) == byte; });
}

std::size_t JsonSource::skip_comment(std::size_t offset) {
    if (has(offset, "//")) {
        while (at(offset) != end && at(offset) != '\n' && at(offset) != '\r') {
            ++offset;
        }
    } else if (has(offset, "/*")) {
        for (offset += 2; at(offset) != end; ++offset) {
            if (has(offset, "*/")) {
                return offset + 2;
            }
        }
    }
    return offset;
}

std::size_t JsonSource::skip_blank(std::size_t offset) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    while (true) {
        if (const int byte = at(offset); byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r') {
            ++offset;
        } else if (byte == 0xef && has(offset, byte_order_mark)) {
            offset += byte_order_mark.size();
        } else {
            const std::size_t after = byte == '/' ? skip_comment(offset) : offset;
            if (after == offset || (has(offset, "/*") && (after < offset + 4 || !has(after - 2, "*/")))) {
                return offset;
            }
            offset = after;
        }
    }
}

JsonSource::Position JsonSource::position(std::size_t offset) const {
    Position position = first_;
    for (; position.offset < std::min(offset, text_offset_ + text_.size()); ++position.offset) {
        const auto byte = static_cast<unsigned char>(text_[position.offset - text_offset_]);
        const bool continues_character = (byte & 0xc0U) == 0x80;
        position.line += byte == '\n' ? 1 : 0;
        position.column = byte == '\n' ? 1 : position.column + (continues_character ? 0 : 1);
    }
    return position;
}

std::string JsonSource::place(std::size_t offset) const {
    const Position found = position(offset);
    return fmt::format("line {}, column {}", found.line, found.column);
}

void JsonSource::forget(std::size_t offset) {
    first_ = position(offset);
    if (const std::size_t unused = first_.offset - text_offset_; unused > text_.size() / 2) {
        text_.erase(0, unused);
        text_offset_ = first_.offset;
    }
}

} // namespace crumple
