// Field tables. Each member of a description has one row with its name, unit, range and help. Validation, hashing,
// JSON, schemas and the reference pages all walk these rows, and a struct whose table lacks a row does not compile.
//
//     const Type& describe(Tag<SphereShape>) {
//         using T = SphereShape;
//         static const Type type = record<T>("Sphere", field<&T::radius>("radius", "m", extent, "Of the ball."));
//         return type;
//     }
//
// A private struct may give its table as `static Type table()` instead.
#pragma once

#include "core/hash.hpp"

#include <crumple/entity.hpp>
#include <crumple/error.hpp>
#include <crumple/math.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace crumple {

/// Bounds on a number, or on each number of a vector or list. Infinity and NaN are outside every range.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

inline constexpr Range unbounded{};
inline constexpr Range fraction{0, 1};
inline constexpr Range coordinate{-1e6, 1e6}; // m. A float resolves 6 cm out there.
inline constexpr Range extent{1e-3, 1e5};     // m

struct Type;

struct Field {
    std::string_view name;
    std::string_view unit;
    Range range;
    std::string_view help;
    const Type& (*type)() = nullptr; ///< A function, so that a type can contain itself.
    void* (*member)(void* owner) = nullptr;
    bool is_required = false;
    bool is_flattened = false;
    bool is_shorthand = false;
    bool is_file = false;
    bool is_merged = false;

    /// JSON has to give it.
    Field required() const;
    /// JSON may also put this record's fields directly in its owner.
    Field flattened() const;
    /// JSON may give just this field in place of the whole owner.
    Field shorthand() const;
    /// It names a file, which a scene gives relative to itself.
    Field file() const;
    /// CBOR has this record's fields directly in its owner.
    Field merged() const;

    const void* in(const void* owner) const { return member(const_cast<void*>(owner)); }
};

enum class Kind {
    boolean,     ///< bool
    integer,     ///< Through `get` and `set`.
    number,      ///< float
    precise,     ///< double. Only running state has these.
    text,        ///< std::string
    entity,      ///< Entity
    enumeration, ///< Through `get` and `set`, as an index into `names`.
    tuple,       ///< `size` floats in a row.
    rotation,    ///< Quat
    record,      ///< `fields`
    optional,    ///< No element or one.
    list,        ///< Any number of elements.
    choice,      ///< One element, whose type is `alternatives[get(…)]` and whose tag is that type's name.
};

/// What a walk needs to know about a C++ type.
struct Type {
    Kind kind = Kind::record;
    std::string_view name;
    std::vector<Field> fields;
    std::vector<std::string_view> names;
    std::vector<const Type& (*)()> alternatives;
    std::size_t size = 0;        ///< The floats of a tuple, or the bytes of a list's element.
    std::size_t plain_bytes = 0; ///< How many bytes to hash, where they lie together with no padding. Otherwise zero.
    Range limits;                ///< What an integer can hold.

    /// An integer's value, an enumeration's or a choice's index, or the length of a list or optional. Setting a length
    /// or a choice makes default elements.
    std::int64_t (*get)(const void* object) = nullptr;
    void (*set)(void* object, std::int64_t value) = nullptr;

    const Type& (*element_type)() = nullptr;
    void* (*element)(void* object, std::size_t index) = nullptr;

    /// A record as it is made.
    const void* (*defaults)() = nullptr;
    /// A record's rules that span fields. It runs once each field is in range.
    Status (*check)(const void* object) = nullptr;
    /// Replaces `E_RANGE` for everything inside a record.
    std::optional<ErrorCode> range_error;

    /// For a type that is laid out for speed, and saved as the plainer `element_type`.
    struct Conversion {
        std::shared_ptr<void> (*make_saved)();
        void (*save)(const void* object, void* saved);
        Status (*load)(const void* saved, void* object);
    };
    const Conversion* conversion = nullptr;
    /// Takes the place of the walk, for a type that keeps its own hash.
    void (*hash)(const void* object, Hasher& hasher) = nullptr;

    std::shared_ptr<void> saved_form(const void* object) const;

    const void* element_of(const void* object, std::size_t index) const {
        return element(const_cast<void*>(object), index);
    }

    Type refused_as(ErrorCode code) &&;

    template <class T, Status (*Check)(const T&)> Type checked_by() && {
        check = [](const void* object) { return Check(*static_cast<const T*>(object)); };
        return std::move(*this);
    }
};

template <class T> struct Tag {};

const Type& describe(Tag<bool>);
const Type& describe(Tag<std::int32_t>);
const Type& describe(Tag<std::int64_t>);
const Type& describe(Tag<std::uint32_t>);
const Type& describe(Tag<std::uint64_t>);
const Type& describe(Tag<float>);
const Type& describe(Tag<double>);
const Type& describe(Tag<std::string>);
const Type& describe(Tag<Entity>);
const Type& describe(Tag<Vec2>);
const Type& describe(Tag<Vec3>);
const Type& describe(Tag<Color>);
const Type& describe(Tag<Quat>);

template <class T>
    requires requires { T::table(); }
const Type& describe(Tag<T>) {
    static const Type type = T::table();
    return type;
}

template <class T> const Type& type_of() { return describe(Tag<T>{}); }

template <class T> const Type& describe(Tag<std::vector<T>>) {
    using List = std::vector<T>;
    static const Type type{
        .kind = Kind::list,
        .size = sizeof(T),
        .get = [](const void* list) { return static_cast<std::int64_t>(static_cast<const List*>(list)->size()); },
        .set = [](void* list, std::int64_t size) { *static_cast<List*>(list) = List(size); },
        .element_type = &type_of<T>,
        .element = [](void* list, std::size_t index) -> void* { return &(*static_cast<List*>(list))[index]; }};
    return type;
}

/// A list whose length cannot be set.
template <class T, std::size_t Length> const Type& describe(Tag<std::array<T, Length>>) {
    using List = std::array<T, Length>;
    static const Type type{
        .kind = Kind::list,
        .plain_bytes = type_of<T>().plain_bytes == sizeof(T) ? sizeof(List) : 0,
        .get = [](const void*) { return static_cast<std::int64_t>(Length); },
        .set = [](void*, std::int64_t) {},
        .element_type = &type_of<T>,
        .element = [](void* list, std::size_t index) -> void* { return &(*static_cast<List*>(list))[index]; }};
    return type;
}

template <class T> const Type& describe(Tag<std::optional<T>>) {
    using Maybe = std::optional<T>;
    static const Type type{
        .kind = Kind::optional,
        .get = [](const void* maybe) -> std::int64_t { return static_cast<const Maybe*>(maybe)->has_value(); },
        .set = [](void* maybe, std::int64_t size) { *static_cast<Maybe*>(maybe) = size > 0 ? Maybe(T{}) : Maybe(); },
        .element_type = &type_of<T>,
        .element = [](void* maybe, std::size_t) -> void* { return &**static_cast<Maybe*>(maybe); }};
    return type;
}

template <class... T> Type choice(std::string_view name, Tag<std::variant<T...>>) {
    using Choice = std::variant<T...>;
    return {
        .kind = Kind::choice,
        .name = name,
        .alternatives = {&type_of<T>...},
        .get = [](const void* one) { return static_cast<std::int64_t>(static_cast<const Choice*>(one)->index()); },
        .set = [](void* one, std::int64_t index) { *static_cast<Choice*>(one) = std::array{Choice(T{})...}[index]; },
        .element =
            [](void* one, std::size_t) {
                return std::visit([](auto& held) -> void* { return &held; }, *static_cast<Choice*>(one));
            }};
}

template <class T> Type whole_number(Kind kind) {
    return {.kind = kind,
            .plain_bytes = sizeof(T),
            .get = [](const void* object) { return static_cast<std::int64_t>(*static_cast<const T*>(object)); },
            .set = [](void* object, std::int64_t value) { *static_cast<T*>(object) = static_cast<T>(value); }};
}

/// `names` are in the order of the enumerators, which count from zero.
template <class T> Type enumeration(const std::vector<std::string_view>& names) {
    Type type = whole_number<T>(Kind::enumeration);
    type.names = names;
    return type;
}

template <class Pointer> struct MemberOf;
template <class O, class V> struct MemberOf<V O::*> {
    using Owner = O;
    using Value = V;
};

template <auto Member> void* member_in(void* owner) {
    return &(static_cast<MemberOf<decltype(Member)>::Owner*>(owner)->*Member);
}

template <auto Member> Field field(std::string_view name, std::string_view unit, Range range, std::string_view help) {
    return {name, unit, range, help, &type_of<typename MemberOf<decltype(Member)>::Value>, &member_in<Member>};
}

/// For a member with no unit or range.
template <auto Member> Field field(std::string_view name, std::string_view help) {
    return {name, {}, unbounded, help, &type_of<typename MemberOf<decltype(Member)>::Value>, &member_in<Member>};
}

struct AnyMember {
    template <class T> operator T() const;
};

/// The members of an aggregate: the most initialisers that it takes.
template <class T, class... Members> constexpr std::size_t member_count() {
    if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
        return member_count<T, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

/// Rows without a type are left out.
Type make_record(std::string_view name, std::initializer_list<Field> rows, const void* (*defaults)());

template <class T, class... Rows>
    requires(sizeof...(Rows) == member_count<T>())
Type record(std::string_view name, const Rows&... rows) {
    return make_record(name, {rows...}, []() -> const void* {
        static const T made{};
        return &made;
    });
}

/// Checks every number against its range, then each record's own rules. The error's path starts inside the object.
Status validate(const Type& type, const void* object, Range range = unbounded);
template <class T> Status validate(const T& object) { return validate(type_of<T>(), &object); }

/// It leaves out the names of files, which differ between machines. Whoever reads one hashes what is in it.
void hash_fields(Hasher& hasher, const Type& type, const void* object);

template <class T> void hash_fields(Hasher& hasher, const T& object) { hash_fields(hasher, type_of<T>(), &object); }

template <class T> std::uint64_t hash_of(const T& object) {
    Hasher hasher;
    hash_fields(hasher, object);
    return hasher.value();
}

/// The names of files anywhere in an object, apart from empty ones.
std::vector<std::string*> file_names(const Type& type, void* object);
template <class T> std::vector<std::string*> file_names(T& object) { return file_names(type_of<T>(), &object); }

template <class Enum> std::string_view name_of(Enum value) {
    return type_of<Enum>().names[static_cast<std::size_t>(value)];
}

} // namespace crumple
