// The caller's structs and arrays, which may come from an older or a newer header than the library's.
#pragma once

#include "errors.hpp"

#include <crumple/entity.hpp>
#include <crumple/math.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

namespace crumple::c {

/// The types that never grow have the same layout in both languages.
template <class To, class From> To as(const From& value) { return std::bit_cast<To>(value); }
inline CrumpleVec3 to_c(Vec3 vector) { return as<CrumpleVec3>(vector); }
inline Vec3 from_c(CrumpleVec3 vector) { return as<Vec3>(vector); }
inline std::uint32_t flag(bool value) { return value ? 1 : 0; }

/// Null when there is none.
template <class To, class Range> const To* array_as(const Range& values) {
    static_assert(sizeof(To) == sizeof(values[0]));
    return values.empty() ? nullptr : reinterpret_cast<const To*>(values.data());
}

template <class Range> std::uint32_t count_of(const Range& values) { return static_cast<std::uint32_t>(values.size()); }

inline CrumpleEntity to_c(Entity entity) {
    return entity ? (CrumpleEntity{entity.generation} << 32U) | entity.index : 0;
}
inline Entity entity_of(CrumpleEntity handle) {
    return {static_cast<std::uint32_t>(handle), static_cast<std::uint32_t>(handle >> 32U)};
}

/// Stores a value where the caller asked for it.
template <class T> Status give(T value, T* place, std::string_view argument) {
    CRUMPLE_TRY(check_pointer(static_cast<const void*>(place), argument));
    *place = value;
    return {};
}

Status read_entities(const CrumpleEntity* handles, std::uint32_t count, std::string_view argument,
                     std::vector<Entity>& entities);

/// Puts the place of an element in front of an error about it.
Error at_element(std::string_view argument, std::size_t index, const Error& error);

Status check_size(std::uint32_t size, std::size_t alignment, std::string_view path);

/// The size that the first struct of an array gives.
Result<std::uint32_t> stride_of(const void* items, std::string_view argument);

/// Refuses a struct that sets a field beyond the `known` bytes.
Status check_unknown_fields(std::span<const std::byte> item, std::size_t known);

/// Reads over `value`, which keeps the fields that the caller's struct is too old to have.
template <class T> Status read_one(std::span<const std::byte> item, T& value) {
    std::memcpy(&value, item.data(), std::min(item.size(), sizeof(T)));
    return item.size() > sizeof(T) ? check_unknown_fields(item, sizeof(T)) : Status{};
}

/// Fields that the caller has and the library lacks become zero.
template <class T> void write_one(T value, std::span<std::byte> item) {
    value.size = count_of(item);
    const std::size_t shared = std::min(item.size(), sizeof(T));
    std::memcpy(item.data(), &value, shared);
    std::ranges::fill(item.subspan(shared), std::byte{});
}

/// Fills `values` with what `convert` makes of each of the caller's structs.
template <class T, class Value, class Convert>
Status read_all(const T* items, std::uint32_t count, std::string_view argument, std::vector<Value>& values,
                const Convert& convert) {
    values.clear();
    if (count == 0) {
        return {};
    }
    CRUMPLE_TRY_ASSIGN(const std::size_t stride, stride_of(items, argument));
    for (std::size_t i = 0; i < count; ++i) {
        T item{};
        if (const Status read = read_one({reinterpret_cast<const std::byte*>(items) + i * stride, stride}, item);
            !read) {
            return at_element(argument, i, read.error());
        }
        values.push_back(convert(item));
    }
    return {};
}

template <class T> Result<T> read_struct(const T* item, std::string_view argument) {
    CRUMPLE_TRY_ASSIGN(const std::size_t size, stride_of(item, argument));
    T value{};
    CRUMPLE_TRY(within(argument, read_one({reinterpret_cast<const std::byte*>(item), size}, value)));
    return value;
}

/// Gives the caller what `convert` makes of each value.
template <class Range, class T, class Convert>
Status write_all(const Range& values, T* items, std::string_view argument, const Convert& convert) {
    if (values.empty()) {
        return {};
    }
    if constexpr (requires { items->size; }) {
        CRUMPLE_TRY_ASSIGN(const std::size_t stride, stride_of(items, argument));
        auto* place = reinterpret_cast<std::byte*>(items);
        for (const auto& value : values) {
            write_one<T>(convert(value), {place, stride});
            place += stride;
        }
    } else {
        CRUMPLE_TRY(check_pointer(items, argument));
        std::ranges::transform(values, items, convert);
    }
    return {};
}

/// The caller's output buffer for a list of unknown length.
template <class T> struct List {
    T* items;
    std::uint32_t capacity;
    std::uint32_t* count;
    std::string_view argument;

    template <class Range, class Convert = std::identity>
    Status write(const Range& values, const Convert& convert = {}) const {
        CRUMPLE_TRY(check_pointer(count, "count"));
        *count = count_of(values);
        if (!items && capacity == 0) {
            return {};
        }
        if (capacity < *count) {
            return fail(ErrorCode::capacity, argument, "has room for {}, and needs it for {}", capacity, *count);
        }
        return write_all(values, items, argument, convert);
    }
};

template <class T> List(T*, std::uint32_t, std::uint32_t*, const char*) -> List<T>;

} // namespace crumple::c
