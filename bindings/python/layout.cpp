#include "layout.hpp"

#include "control/session.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace crumple::python {
namespace {

struct Format {
    std::string text;
    std::size_t size = 0, alignment = 0;
};

std::size_t longest_name(const Type& type) { return std::ranges::max(type.names, {}, &std::string_view::size).size(); }

std::optional<Format> format_of(const Type& type) {
    switch (type.kind) {
    case Kind::boolean: return Format{"?", 1, 1};
    case Kind::number: return Format{"f4", 4, 4};
    case Kind::precise: return Format{"f8", 8, 8};
    case Kind::tuple:
    case Kind::rotation: return Format{std::to_string(type.size) + "f4", 4 * type.size, 4};
    case Kind::integer:
    case Kind::entity: return Format{"i8", 8, 8};
    case Kind::enumeration: return Format{"U" + std::to_string(longest_name(type)), 4 * longest_name(type), 4};
    default: return std::nullopt;
    }
}

std::u32string padded_names(const Type& type) {
    std::u32string all;
    for (const std::string_view name : type.names) {
        all.append(name.begin(), name.end()).append(longest_name(type) - name.size(), 0);
    }
    return all;
}

std::size_t rounded_up(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// A fleet's telemetry is tens of thousands of short runs, and a call for each would double their cost.
void copy_run(std::byte* to, const std::byte* from, std::size_t size) {
    constexpr std::size_t chunk = 16;
    if (size >= chunk) {
        for (std::size_t at = 0; at + chunk < size; at += chunk) {
            std::memcpy(to + at, from + at, chunk);
        }
        std::memcpy(to + size - chunk, from + size - chunk, chunk);
    } else if (size == 1) {
        *to = *from;
    } else {
        std::memcpy(to, from, size);
    }
}

} // namespace

Layout::Layout(const Type& type) {
    const void* const object = type.defaults();
    for (const Field& field : type.fields) {
        add(field, static_cast<const std::byte*>(field.in(object)) - static_cast<const std::byte*>(object));
    }
    size_ = rounded_up(size_, alignof(std::int64_t));
}

void Layout::add(const Field& field, std::size_t from) {
    const Type& type = field.type();
    const std::optional<Format> format = format_of(type);
    if (!format) {
        return;
    }
    const std::size_t to = rounded_up(size_, format->alignment);
    size_ = to + format->size;
    columns_.push_back({std::string(field.name), format->text, to});

    Move* const last = copies_.empty() ? nullptr : &copies_.back();
    if (type.kind == Kind::integer || type.kind == Kind::entity || type.kind == Kind::enumeration) {
        conversions_.push_back({{from, to, format->size}, &type, padded_names(type)});
    } else if (last && last->from + last->size == from && last->to + last->size == to) {
        last->size += format->size;
    } else {
        copies_.push_back({from, to, format->size});
    }
}

void Layout::write(const void* object, std::byte* record) const {
    const auto* const bytes = static_cast<const std::byte*>(object);
    for (const Move& move : copies_) {
        copy_run(record + move.to, bytes + move.from, move.size);
    }
    for (const auto& [move, type, names] : conversions_) {
        const void* const member = bytes + move.from;
        const std::int64_t value =
            type->kind == Kind::entity ? to_id(*static_cast<const Entity*>(member)) : type->get(member);
        if (type->kind == Kind::enumeration) {
            copy_run(record + move.to, &std::as_bytes(std::span(names))[value * move.size], move.size);
        } else {
            std::memcpy(record + move.to, &value, sizeof value);
        }
    }
}

std::int64_t to_id(Entity entity) { return entity ? static_cast<std::int64_t>(control::id_of(entity)) : -1; }

Entity from_id(std::int64_t id) {
    return id < 0 ? Entity{} : Entity{static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32) + 1};
}

} // namespace crumple::python
