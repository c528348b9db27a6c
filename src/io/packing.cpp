#include "io/packing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace crumple {
namespace {

using cbor::Item;
using cbor::ItemType;

/// A list may take this many times its bytes in memory, so that a small file cannot ask for a great deal.
constexpr std::size_t max_expansion = 32;
/// The same where its elements may be unset, which takes one byte.
constexpr std::size_t max_sparse_expansion = 512;

ItemType sort_of(Kind kind) {
    switch (kind) {
    case Kind::boolean: return ItemType::boolean;
    case Kind::integer: return ItemType::integer;
    case Kind::number: return ItemType::float32;
    case Kind::precise: return ItemType::float64;
    case Kind::text:
    case Kind::enumeration: return ItemType::text;
    case Kind::record:
    case Kind::choice: return ItemType::map;
    default: return ItemType::list;
    }
}

Error misfit() { return fail(ErrorCode::corrupt, "", "is not the kind of value that belongs here"); }

/// For a type that is `Count` values in a row.
template <class T, std::size_t Count> Status unpack_row(const Item& item, void* object) {
    std::array<T, Count> values{};
    CRUMPLE_TRY(unpack(item, type_of<std::array<T, Count>>(), &values));
    std::memcpy(object, values.data(), sizeof values);
    return {};
}

Status unpack_tuple(const Item& item, std::size_t size, void* object) {
    switch (size) {
    case 2: return unpack_row<float, 2>(item, object);
    case 3: return unpack_row<float, 3>(item, object);
    default: return unpack_row<float, 4>(item, object);
    }
}

/// Nothing if the record has no such member.
std::optional<Status> unpack_member(std::string_view name, const Item& item, const Type& type, void* object) {
    for (const Field& row : type.fields) {
        if (row.name == name && !row.is_merged) {
            return within(name, unpack(item, row.type(), row.member(object)));
        }
        if (auto status = row.is_merged ? unpack_member(name, item, row.type(), row.member(object)) : std::nullopt) {
            return status;
        }
    }
    return {};
}

Status unpack_record(const Item& item, const Type& type, void* object) {
    Item::Children members = item.children();
    while (const std::optional<Item> key = members.next()) {
        const std::optional<Status> status = unpack_member(key->content(), *members.next(), type, object);
        CRUMPLE_TRY(status ? *status : unknown_key(key->content()));
    }
    return {};
}

Status unpack_converted(const Item& item, const Type& type, void* object) {
    const std::shared_ptr<void> saved = type.conversion->make_saved();
    CRUMPLE_TRY(unpack(item, type.element_type(), saved.get()));
    CRUMPLE_TRY(validate(type.element_type(), saved.get()));
    return type.conversion->load(saved.get(), object);
}

Status unpack_list(const Item& item, const Type& type, void* object) {
    const auto count = static_cast<std::int64_t>(item.child_count());
    const bool is_sparse = type.element_type().kind == Kind::optional;
    if (static_cast<std::uint64_t>(count) * type.size >
        (is_sparse ? max_sparse_expansion : max_expansion) * std::uint64_t{item.encoded().size()}) {
        return misfit();
    }
    type.set(object, count);
    if (type.get(object) != count) {
        return fail(ErrorCode::corrupt, "", "must have {} elements, not {}", type.get(object), count);
    }
    Item::Children elements = item.children();
    for (std::int64_t i = 0; i < count; ++i) {
        if (const Status status = unpack(*elements.next(), type.element_type(), type.element(object, i)); !status) {
            return within(fmt::format("[{}]", i), status.error());
        }
    }
    return {};
}

Status unpack_choice(const Item& item, const Type& type, void* object) {
    if (item.child_count() != 2) {
        return misfit();
    }
    const std::string_view tag = item.children().next()->content();
    const auto held = std::ranges::find(type.alternatives, tag, [](const auto& each) { return each().name; });
    if (held == type.alternatives.end()) {
        return unknown_key(tag);
    }
    type.set(object, held - type.alternatives.begin());
    return within(tag, unpack(item[tag], (*held)(), type.element(object, 0)));
}

Status unpack_enumeration(const Item& item, const Type& type, void* object) {
    const auto name = std::ranges::find(type.names, item.content());
    if (name == type.names.end()) {
        return unknown_key(item.content());
    }
    type.set(object, name - type.names.begin());
    return {};
}

} // namespace

Error unknown_key(std::string_view name) {
    return fail(ErrorCode::corrupt, "", "has '{}', which means nothing here", name);
}

void pack_members(cbor::Writer& writer, const Type& type, const void* object) {
    for (const Field& row : type.fields) {
        if (row.is_merged) {
            pack_members(writer, row.type(), row.in(object));
        } else {
            writer.text(row.name);
            pack(writer, row.type(), row.in(object));
        }
    }
}

void pack(cbor::Writer& writer, const Type& type, const void* object) {
    if (type.conversion != nullptr) {
        pack(writer, type.element_type(), type.saved_form(object).get());
        return;
    }
    switch (type.kind) {
    case Kind::boolean: writer.boolean(*static_cast<const bool*>(object)); return;
    case Kind::integer: writer.integer(type.get(object)); return;
    case Kind::number: writer.number(*static_cast<const float*>(object)); return;
    case Kind::precise: writer.number(*static_cast<const double*>(object)); return;
    case Kind::text: writer.text(*static_cast<const std::string*>(object)); return;
    case Kind::enumeration: writer.text(type.names[type.get(object)]); return;
    case Kind::optional:
        type.get(object) == 0 ? writer.null() : pack(writer, type.element_type(), type.element_of(object, 0));
        return;
    case Kind::entity:
        writer.begin_list();
        writer.integer(static_cast<const Entity*>(object)->index);
        writer.integer(static_cast<const Entity*>(object)->generation);
        break;
    case Kind::tuple:
    case Kind::rotation:
        writer.begin_list();
        for (const float value : std::span(static_cast<const float*>(object), type.size)) {
            writer.number(value);
        }
        break;
    case Kind::list:
        writer.begin_list();
        for (std::int64_t i = 0; i < type.get(object); ++i) {
            pack(writer, type.element_type(), type.element_of(object, i));
        }
        break;
    case Kind::record:
        writer.begin_map();
        pack_members(writer, type, object);
        break;
    case Kind::choice:
        writer.begin_map();
        writer.text(type.alternatives[type.get(object)]().name);
        pack(writer, type.alternatives[type.get(object)](), type.element_of(object, 0));
        break;
    }
    writer.end();
}

Status unpack(const Item& item, const Type& type, void* object) {
    if (type.conversion != nullptr) {
        return unpack_converted(item, type, object);
    }
    if (type.kind != Kind::optional && item.item_type() != sort_of(type.kind)) {
        return misfit();
    }
    switch (type.kind) {
    case Kind::boolean: *static_cast<bool*>(object) = item.boolean(); break;
    case Kind::number: *static_cast<float*>(object) = item.float32(); break;
    case Kind::precise: *static_cast<double*>(object) = item.float64(); break;
    case Kind::text: *static_cast<std::string*>(object) = item.content(); break;
    case Kind::integer:
        type.set(object, item.integer());
        return type.get(object) == item.integer() ? Status() : misfit();
    case Kind::optional:
        type.set(object, item.item_type() == ItemType::null ? 0 : 1);
        return item.item_type() == ItemType::null ? Status()
                                                  : unpack(item, type.element_type(), type.element(object, 0));
    case Kind::entity: return unpack_row<std::uint32_t, 2>(item, object);
    case Kind::tuple:
    case Kind::rotation: return unpack_tuple(item, type.size, object);
    case Kind::enumeration: return unpack_enumeration(item, type, object);
    case Kind::list: return unpack_list(item, type, object);
    case Kind::record: return unpack_record(item, type, object);
    case Kind::choice: return unpack_choice(item, type, object);
    }
    return {};
}

} // namespace crumple
