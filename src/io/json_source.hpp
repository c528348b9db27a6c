// JSON text that may still be arriving. It never reads past the offset that it is asked about, so a reader on a pipe
// can answer one command before the next is written.
#pragma once

#include <iosfwd>
#include <string>

namespace crumple {

class JsonSource {
public:
    static constexpr int end = -1;
    /// The limit on a stream's buffered bytes.
    static constexpr std::size_t default_max_buffered = std::size_t{64} << 20U;

    explicit JsonSource(std::string text);
    /// UTF-16 is read whole and converted.
    explicit JsonSource(std::istream& stream, std::size_t most = default_max_buffered);

    /// A byte, or `end`.
    int at(std::size_t offset) {
        const std::size_t index = offset - text_offset_;
        return index < text_.size() || read_to(index) ? static_cast<unsigned char>(text_[index]) : end;
    }
    /// The range must have been read already.
    std::string slice(std::size_t from, std::size_t to) const { return text_.substr(from - text_offset_, to - from); }
    bool has(std::size_t offset, std::string_view text);
    /// Whether reading stopped at the buffer limit.
    bool is_cut_short() const { return is_cut_short_; }

    /// Just past the comment that starts here, or `offset` if none does. One that is never closed runs to the end.
    std::size_t skip_comment(std::size_t offset);
    /// Just past white space, byte-order marks and whole comments.
    std::size_t skip_blank(std::size_t offset);

    struct Position {
        std::size_t offset = 0, line = 1, column = 1;
    };
    Position position(std::size_t offset) const;
    /// `line 3, column 14`
    std::string place(std::size_t offset) const;

    /// Frees the text before `offset`, which must not be asked about again.
    void forget(std::size_t offset);

private:
    bool read_to(std::size_t index);

    std::istream* stream_ = nullptr;
    std::size_t max_buffered_ = default_max_buffered;
    std::string text_;
    std::size_t text_offset_ = 0;
    Position first_;
    bool is_cut_short_ = false;
};

/// Whether a byte stands for itself in a string.
inline bool is_plain_in_json(int byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; }

/// Follows text byte by byte, to tell whether the next one is inside a string.
struct StringTracker {
    bool inside = false, escaped = false;

    void pass(int byte) {
        if (byte == '\n' || (byte == '"' && !escaped)) {
            inside = byte == '"' && !inside;
        }
        escaped = inside && byte == '\\' && !escaped;
    }
};

} // namespace crumple
