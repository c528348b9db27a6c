#include "core/fields.hpp"

#include <algorithm>

namespace crumple {
namespace {

template <class T> Type integer() {
    // JSON readers commonly hold numbers as doubles, which count exactly up to 2⁵³.
    Type type = whole_number<T>(Kind::integer);
    type.limits = {std::max(static_cast<double>(std::numeric_limits<T>::min()), -0x1p53),
                   std::min(static_cast<double>(std::numeric_limits<T>::max()), 0x1p53)};
    return type;
}

template <class T, Kind Which, std::size_t Floats = 0> const Type& plain() {
    static const Type type{.kind = Which, .size = Floats, .plain_bytes = Which == Kind::text ? 0 : sizeof(T)};
    return type;
}

template <class T> const Type& integer_type() {
    static const Type type = integer<T>();
    return type;
}

void find_file_names(const Type& type, void* object, std::vector<std::string*>& found) {
    if (type.plain_bytes != 0 || (type.kind == Kind::list && type.element_type().plain_bytes != 0)) {
        return;
    }
    for (const Field& row : type.fields) {
        if (!row.is_file) {
            find_file_names(row.type(), row.member(object), found);
        } else if (auto* name = static_cast<std::string*>(row.member(object)); !name->empty()) {
            found.push_back(name);
        }
    }
    if (type.kind == Kind::choice) {
        find_file_names(type.alternatives[type.get(object)](), type.element(object, 0), found);
    } else if (type.kind == Kind::optional || type.kind == Kind::list) {
        for (std::int64_t i = 0; i < type.get(object); ++i) {
            find_file_names(type.element_type(), type.element(object, i), found);
        }
    }
}

void hash_elements(Hasher& hasher, const Type& type, const void* list) {
    const std::int64_t count = type.get(list);
    hasher.add(count);
    if (count == 0) {
        return;
    }
    const Type& element = type.element_type();
    if (element.plain_bytes != 0 && element.plain_bytes == type.size) {
        hasher.add_bytes(
            {static_cast<const std::byte*>(type.element_of(list, 0)), static_cast<std::size_t>(count) * type.size});
        return;
    }
    for (std::int64_t i = 0; i < count; ++i) {
        hash_fields(hasher, element, type.element_of(list, i));
    }
}

} // namespace

Field Field::required() const {
    Field row = *this;
    row.is_required = true;
    return row;
}

Field Field::flattened() const {
    Field row = *this;
    row.is_flattened = true;
    return row;
}

Field Field::shorthand() const {
    Field row = *this;
    row.is_shorthand = true;
    return row;
}

Field Field::file() const {
    Field row = *this;
    row.is_file = true;
    return row;
}

Field Field::merged() const {
    Field row = *this;
    row.is_merged = true;
    return row;
}

std::shared_ptr<void> Type::saved_form(const void* object) const {
    std::shared_ptr<void> saved = conversion->make_saved();
    conversion->save(object, saved.get());
    return saved;
}

Type make_record(std::string_view name, std::initializer_list<Field> rows, const void* (*defaults)()) {
    Type type{.kind = Kind::record, .name = name, .defaults = defaults};
    std::ranges::copy_if(rows, std::back_inserter(type.fields), [](const Field& row) { return row.type != nullptr; });
    const auto* const object = static_cast<const std::byte*>(defaults());
    for (const Field& row : type.fields) {
        if (row.type().plain_bytes == 0 || row.in(object) != object + type.plain_bytes) {
            type.plain_bytes = 0;
            break;
        }
        type.plain_bytes += row.type().plain_bytes;
    }
    return type;
}

Type Type::refused_as(ErrorCode code) && {
    range_error = code;
    return std::move(*this);
}

const Type& describe(Tag<bool>) { return plain<bool, Kind::boolean>(); }
const Type& describe(Tag<std::int32_t>) { return integer_type<std::int32_t>(); }
const Type& describe(Tag<std::int64_t>) { return integer_type<std::int64_t>(); }
const Type& describe(Tag<std::uint32_t>) { return integer_type<std::uint32_t>(); }
const Type& describe(Tag<std::uint64_t>) { return integer_type<std::uint64_t>(); }
const Type& describe(Tag<float>) { return plain<float, Kind::number, 1>(); }
const Type& describe(Tag<double>) { return plain<double, Kind::precise>(); }
const Type& describe(Tag<std::string>) { return plain<std::string, Kind::text>(); }
const Type& describe(Tag<Entity>) { return plain<Entity, Kind::entity>(); }
const Type& describe(Tag<Vec2>) { return plain<Vec2, Kind::tuple, 2>(); }
const Type& describe(Tag<Vec3>) { return plain<Vec3, Kind::tuple, 3>(); }
const Type& describe(Tag<Color>) { return plain<Color, Kind::tuple, 4>(); }
const Type& describe(Tag<Quat>) { return plain<Quat, Kind::rotation, 4>(); }

void hash_fields(Hasher& hasher, const Type& type, const void* object) {
    if (type.plain_bytes != 0) {
        hasher.add_bytes({static_cast<const std::byte*>(object), type.plain_bytes});
    } else if (type.hash != nullptr) {
        type.hash(object, hasher);
    } else if (type.conversion != nullptr) {
        hash_fields(hasher, type.element_type(), type.saved_form(object).get());
    } else if (type.kind == Kind::text) {
        hasher.add_all(*static_cast<const std::string*>(object));
    } else if (type.kind == Kind::record) {
        for (const Field& field : type.fields) {
            if (!field.is_file) {
                hash_fields(hasher, field.type(), field.in(object));
            }
        }
    } else if (type.kind == Kind::choice) {
        hasher.add(type.get(object));
        hash_fields(hasher, type.alternatives[type.get(object)](), type.element_of(object, 0));
    } else {
        hash_elements(hasher, type, object);
    }
}

std::vector<std::string*> file_names(const Type& type, void* object) {
    std::vector<std::string*> found;
    find_file_names(type, object, found);
    return found;
}

} // namespace crumple
