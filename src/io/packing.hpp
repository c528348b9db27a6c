// Between CBOR and any type that has a field table. Fields go by name and choices by their tag, and no bit is lost.
#pragma once

#include "core/error.hpp"
#include "core/fields.hpp"
#include "io/cbor.hpp"

namespace crumple {

void pack(cbor::Writer& writer, const Type& type, const void* object);
template <class T> void pack(cbor::Writer& writer, const T& object) { pack(writer, type_of<T>(), &object); }

/// Adds the members of a record to the map that is being written.
void pack_members(cbor::Writer& writer, const Type& type, const void* object);

template <class T> std::string packed(const T& object) {
    cbor::Writer writer;
    pack(writer, object);
    return writer.written();
}

/// A field that is not there keeps its value, which is how an older file opens. One that has no row is refused.
Status unpack(const cbor::Item& item, const Type& type, void* object);

Error unknown_key(std::string_view name);

/// A new `T`, validated.
template <class T> Result<T> unpacked(const cbor::Item& item) {
    T object{};
    CRUMPLE_TRY(unpack(item, type_of<T>(), &object));
    CRUMPLE_TRY(validate(object));
    return object;
}

} // namespace crumple
