// Between JSON and any type that has a field table.
//
// Beyond what core/fields.hpp says of rows: a flattened row with no name exists only in its flattened form, which lets
// a command's parameters and result include a description's fields as their own.
#pragma once

#include "core/error.hpp"
#include "core/fields.hpp"
#include "io/json.hpp"

#include <functional>

namespace crumple {

/// Any JSON, kept as it came.
const Type& describe(Tag<Json>);

} // namespace crumple

namespace crumple::control {

/// What names in the JSON refer to.
struct Context {
    /// Checks a name or an id. Unset, no entity can be named.
    std::function<Result<Entity>(const Json& name_or_id)> find_entity;
    std::function<Json(Entity)> name_entity;
    /// The folder of the document, which its files are relative to. Unset, they are left as they are.
    std::optional<std::filesystem::path> folder;
};

/// JSON for a `T` that is kept as it came, to be decoded onto a `T` that is not at hand yet.
template <class T> struct Patch {
    Json json = Json::object();
};

/// Any JSON, or a Patch, that is not copied. It is for a row of the outermost record, and lasts as long as the JSON
/// that this was decoded from.
template <class Kept> struct Borrowed {
    const Json* json = unset();

    static const Json* unset() {
        static const Kept kept{};
        return static_cast<const Json*>(type_of<Kept>().element_of(&kept, 0));
    }
};

/// All kinds of kept JSON are records with no rows, whose one element is the JSON.
inline bool is_kept_json(const Type& type) { return type.kind == Kind::record && type.element != nullptr; }

template <class T> const Type& describe(Tag<Patch<T>>) {
    static const Type type{.element_type = &type_of<T>, .element = [](void* patch, std::size_t) -> void* {
                               return &static_cast<Patch<T>*>(patch)->json;
                           }};
    return type;
}

template <class Kept> const Type& describe(Tag<Borrowed<Kept>>) {
    static const Type type{.size = sizeof(Borrowed<Kept>),
                           .element_type = type_of<Kept>().element_type,
                           .element = [](void* borrowed, std::size_t) -> void* {
                               return const_cast<Json*>(static_cast<Borrowed<Kept>*>(borrowed)->json);
                           }};
    return type;
}

inline bool is_borrowed_json(const Type& type) { return is_kept_json(type) && type.size != 0; }

/// A row for a record whose fields stand among its owner's.
template <auto Member> Field fields_of() { return field<Member>("", "").flattened(); }

/// The type that an optional or a patch stands for, or else `type`.
const Type& unwrapped(const Type& type);

/// Applies a merge patch: records are patched, lists are replaced, and `null` unsets what is optional and takes
/// anything else back to `defaults`. Ranges are left to `validate`. A refusal can leave `object` half changed.
Status decode(const Context& context, const Json& json, const Type& type, void* object, const void* defaults);

template <class T> Result<T> patched(const Context& context, const Json& json, T object, const T& defaults = {}) {
    CRUMPLE_TRY(decode(context, json, type_of<T>(), &object, &defaults));
    return object;
}

/// A new `T`, validated.
template <class T> Result<T> decoded(const Context& context, const Json& json) {
    T object{};
    CRUMPLE_TRY(decode(context, json, type_of<T>(), &object, nullptr));
    CRUMPLE_TRY(validate(object));
    return object;
}

/// How an optional field with no value is written. Only `null` reads back as unset whatever the defaults are.
enum class Unset { left_out, null };

Json encode(const Context& context, const Type& type, const void* object, Unset unset);

template <class T> Json encoded(const Context& context, const T& object, Unset unset = Unset::left_out) {
    return encode(context, type_of<T>(), &object, unset);
}

enum class SchemaOf {
    input,
    result, ///< With no defaults and no ranges, and open to further fields.
};

/// JSON Schema, draft 2020-12, of the plain spellings. Units are under `x-unit`.
Json schema(const Type& type, SchemaOf use = SchemaOf::input);

} // namespace crumple::control
