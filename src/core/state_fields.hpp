// Field tables for running state. A member is explained where it is declared, so its row has only the name that saved
// worlds and revisions give it. Those names are a file format: docs/saved-worlds.md says how one may change.
#pragma once

#include "core/error.hpp"
#include "core/fields.hpp"
#include "core/lanes.hpp"
#include "core/mass.hpp"

namespace crumple {

template <auto Member> Field row(std::string_view name, Range range = unbounded) {
    return field<Member>(name, "", range, "");
}

/// For a member that follows from the entity's description or from other members. It is neither hashed nor saved, and
/// whoever loads the struct works it out again.
template <auto Member> Field derived() { return {}; }

Type without_limits(Type description);

/// For a description that the simulation has filled in, and which may be past the limits that a user is held to.
template <auto Member> Field unlimited(std::string_view name) {
    Field whole = row<Member>(name);
    whole.type = []() -> const Type& {
        static const Type type = without_limits(type_of<typename MemberOf<decltype(Member)>::Value>());
        return type;
    };
    return whole;
}

/// The table of a `T` that is saved as a `Saved`.
template <class T, class Saved, Saved (*Save)(const T&), Result<T> (*Load)(const Saved&)> Type converted() {
    static constexpr Type::Conversion conversion{
        .make_saved = []() -> std::shared_ptr<void> { return std::make_shared<Saved>(); },
        .save = [](const void* object,
                   void* saved) { *static_cast<Saved*>(saved) = Save(*static_cast<const T*>(object)); },
        .load = [](const void* saved, void* object) -> Status {
            CRUMPLE_TRY_ASSIGN(*static_cast<T*>(object), Load(*static_cast<const Saved*>(saved)));
            return {};
        }};
    return {.element_type = &type_of<Saved>, .conversion = &conversion};
}

/// An optional value that copies of the state share.
template <class T> const Type& describe(Tag<std::shared_ptr<const T>>) {
    using Shared = std::shared_ptr<const T>;
    static const Type type{
        .kind = Kind::optional,
        .get = [](const void* shared) -> std::int64_t { return *static_cast<const Shared*>(shared) ? 1 : 0; },
        .set = [](void* shared,
                  std::int64_t size) { *static_cast<Shared*>(shared) = size > 0 ? std::make_shared<T>() : nullptr; },
        .element_type = &type_of<T>,
        .element = [](void* shared, std::size_t) -> void* {
            return const_cast<T*>(static_cast<Shared*>(shared)->get());
        }};
    return type;
}

const Type& describe(Tag<Pose>);
const Type& describe(Tag<Bounds>);
const Type& describe(Tag<Mat3>);
const Type& describe(Tag<Affine>);
const Type& describe(Tag<MassProperties>);
/// Only the first lane.
const Type& describe(Tag<Lanes>);
const Type& describe(Tag<Lanes3>);

/// Refuses loaded state that does not fit its entity, unless `holds`. A checksum finds accidents; this keeps a file
/// that was made up from leading the simulation outside its arrays.
Status expect(bool holds, std::string_view field = "");

} // namespace crumple
