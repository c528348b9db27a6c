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

template <Kind Which, std::size_t Size = 0> const Type& plain() {
    static const Type type{.kind = Which, .size = Size};
    return type;
}

template <class T> const Type& integer_type() {
    static const Type type = integer<T>();
    return type;
}

void find_file_names(const Type& type, void* object, std::vector<std::string*>& found) {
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

Type Type::refused_as(ErrorCode code) && {
    range_error = code;
    return std::move(*this);
}

const Type& describe(Tag<bool>) { return plain<Kind::boolean>(); }
const Type& describe(Tag<std::int32_t>) { return integer_type<std::int32_t>(); }
const Type& describe(Tag<std::int64_t>) { return integer_type<std::int64_t>(); }
const Type& describe(Tag<std::uint32_t>) { return integer_type<std::uint32_t>(); }
const Type& describe(Tag<std::uint64_t>) { return integer_type<std::uint64_t>(); }
const Type& describe(Tag<float>) { return plain<Kind::number, 1>(); }
const Type& describe(Tag<double>) { return plain<Kind::precise>(); }
const Type& describe(Tag<std::string>) { return plain<Kind::text>(); }
const Type& describe(Tag<Entity>) { return plain<Kind::entity>(); }
const Type& describe(Tag<Vec2>) { return plain<Kind::tuple, 2>(); }
const Type& describe(Tag<Vec3>) { return plain<Kind::tuple, 3>(); }
const Type& describe(Tag<Color>) { return plain<Kind::tuple, 4>(); }
const Type& describe(Tag<Quat>) { return plain<Kind::rotation, 4>(); }

void hash_fields(Hasher& hasher, const Type& type, const void* object) {
    switch (type.kind) {
    case Kind::boolean: hasher.add(*static_cast<const bool*>(object)); break;
    case Kind::integer:
    case Kind::enumeration: hasher.add(type.get(object)); break;
    case Kind::number:
    case Kind::tuple:
    case Kind::rotation: hasher.add_bytes({static_cast<const std::byte*>(object), type.size * sizeof(float)}); break;
    case Kind::precise: hasher.add(*static_cast<const double*>(object)); break;
    case Kind::text: hasher.add_all(*static_cast<const std::string*>(object)); break;
    case Kind::entity: hasher.add(*static_cast<const Entity*>(object)); break;
    case Kind::record:
        for (const Field& field : type.fields) {
            if (!field.is_file) {
                hash_fields(hasher, field.type(), field.in(object));
            }
        }
        break;
    case Kind::optional:
    case Kind::list:
        hasher.add(type.get(object));
        for (std::int64_t i = 0; i < type.get(object); ++i) {
            hash_fields(hasher, type.element_type(), type.element_of(object, i));
        }
        break;
    case Kind::choice:
        hasher.add(type.get(object));
        hash_fields(hasher, type.alternatives[type.get(object)](), type.element_of(object, 0));
        break;
    }
}

std::vector<std::string*> file_names(const Type& type, void* object) {
    std::vector<std::string*> found;
    find_file_names(type, object, found);
    return found;
}

} // namespace crumple
