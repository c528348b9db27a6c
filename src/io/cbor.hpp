// The part of CBOR (RFC 8949) that saved worlds and revisions are written in, so that any CBOR tool can show one.
// It is written as a stream and read in place, since a tree of a large world would take many times its memory.
#pragma once

#include <crumple/error.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace crumple::cbor {

/// Levels of nesting. It is more than JSON allows, so that any shape that a command gave can be saved.
inline constexpr unsigned max_depth = 160;

class Writer {
public:
    void null();
    void boolean(bool value);
    void integer(std::int64_t value);
    void number(float value);
    void number(double value);
    void text(std::string_view value);
    void bytes(std::string_view value);

    /// Items follow until `end`. In a map, each comes after its key, which is a text.
    void begin_list();
    void begin_map();
    void end();

    const std::string& written() const { return out_; }

private:
    void head(unsigned major, std::uint64_t argument);
    void big_endian(std::uint64_t value, unsigned size);

    std::string out_;
};

enum class ItemType { null, boolean, integer, float32, float64, text, bytes, list, map };

/// A view of one value in a document.
class Item {
public:
    /// Refuses anything that a Writer would not write, so that nothing below has to check again.
    static Result<Item> parse(std::string_view document);

    ItemType item_type() const;
    std::string_view encoded() const { return encoded_; }

    // Each requires an item of the matching type.
    bool boolean() const;
    std::int64_t integer() const;
    float float32() const;
    double float64() const;
    /// Of a text or of bytes.
    std::string_view content() const;

    /// The items of a list, or the keys and values of a map in turn. Anything else has none.
    class Children {
    public:
        std::optional<Item> next();

    private:
        friend class Item;
        std::string_view rest_;
    };
    Children children() const;
    std::size_t child_count() const;
    /// A map's value, or null.
    Item operator[](std::string_view key) const;

private:
    explicit Item(std::string_view encoded) : encoded_(encoded) {}
    std::string_view encoded_;
};

struct Mismatch {
    std::string path;
    std::string a, b; ///< The two values, for a person to read.
};

/// Numbers are compared by their bits.
std::optional<Mismatch> first_mismatch(const Item& a, const Item& b);

} // namespace crumple::cbor
