// Containers for per-entity state.
#pragma once

#include "core/copy_on_write.hpp"
#include "core/hash.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace crumple::world {

/// An entity's index. It is also the id of its rigid body, and of its Joint or its hinge as a part.
using Index = std::uint32_t;

/// A value for every entity, which is `T{}` until it is edited. Snapshots share it, so it suits what seldom changes.
template <class T> class DenseMap {
public:
    using Value = T;

    const T& operator[](Index index) const { return index < values_->size() ? (*values_)[index] : unset; }
    /// One past the last index that has been edited.
    Index size() const { return static_cast<Index>(values_->size()); }

    /// References into the map that were taken before these calls are no longer valid.
    T& edit(Index index) {
        if (index / page_size < pages_.size()) {
            pages_[index / page_size].count = 0;
        }
        std::vector<T>& values = values_.edit();
        values.resize(std::max<std::size_t>(values.size(), index + 1));
        return values[index];
    }
    void erase(Index index) {
        if (index < size()) {
            edit(index) = {};
        }
    }

    T get(Index index) const { return (*this)[index]; }
    void set(Index index, T value) { edit(index) = std::move(value); }

    /// Of the first `count` values, each by `add(hasher, value)`. It goes over only the pages that have been edited.
    template <class Add> std::uint64_t hash(Index count, Add add) const {
        pages_.resize((count + page_size - 1) / page_size);
        Hasher whole;
        for (Index first = 0; first < count; first += page_size) {
            Page& page = pages_[first / page_size];
            if (const Index used = std::min(count - first, page_size); page.count != used) {
                Hasher hasher;
                for (Index index = first; index < first + used; ++index) {
                    add(hasher, (*this)[index]);
                }
                page = {hasher.value(), used};
            }
            whole.add(page.hash);
        }
        return whole.value();
    }

private:
    static constexpr Index page_size = 64;

    struct Page {
        std::uint64_t hash = 0;
        Index count = 0; ///< Of the values in that hash. Zero after an edit.
    };

    static inline const T unset{};
    CopyOnWrite<std::vector<T>> values_;
    mutable std::vector<Page> pages_;
};

/// A value for some entities, in order of index. Snapshots copy it, so it suits what changes in every step.
template <class T> class SparseMap {
public:
    using Value = std::optional<T>;

    bool contains(Index index) const { return std::ranges::binary_search(indices_, index); }
    /// Null where there is none.
    const T* find(Index index) const { return contains(index) ? &values_[place(index)] : nullptr; }
    T* find(Index index) { return contains(index) ? &values_[place(index)] : nullptr; }

    std::size_t size() const { return indices_.size(); }
    const std::vector<Index>& indices() const { return indices_; }
    const std::vector<T>& values() const { return values_; }
    std::span<T> values() { return values_; }

    /// Adds or replaces.
    T& put(Index index, T value) {
        const std::ptrdiff_t at = place(index);
        if (contains(index)) {
            return values_[at] = std::move(value);
        }
        indices_.insert(indices_.begin() + at, index);
        return *values_.insert(values_.begin() + at, std::move(value));
    }
    void erase(Index index) {
        if (const std::ptrdiff_t at = place(index); contains(index)) {
            indices_.erase(indices_.begin() + at);
            values_.erase(values_.begin() + at);
        }
    }

    void clear() {
        indices_.clear();
        values_.clear();
    }

    Value get(Index index) const { return contains(index) ? Value(*find(index)) : std::nullopt; }
    void set(Index index, Value value) { value ? void(put(index, *std::move(value))) : erase(index); }

private:
    std::ptrdiff_t place(Index index) const { return std::ranges::lower_bound(indices_, index) - indices_.begin(); }

    std::vector<Index> indices_;
    std::vector<T> values_;
};

struct StateRow;
using StateTable = std::vector<StateRow>;

} // namespace crumple::world
