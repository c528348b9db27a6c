// Handles are numbers that are looked up and never reused, so no value that a caller passes can reach freed memory.
#pragma once

#include "errors.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace crumple::c {

/// All kinds count together, so a handle of the wrong kind is caught too.
inline std::uint64_t new_handle() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

/// The live objects of one kind, which `T::kind` names.
template <class T> class Handles {
public:
    static std::uint64_t add(std::shared_ptr<T> object) {
        const std::scoped_lock lock(table().mutex);
        return table().objects.emplace(new_handle(), std::move(object)).first->first;
    }

    /// The object lasts while the result does, even if another thread removes it.
    static Result<std::shared_ptr<T>> find(std::uint64_t handle) {
        const std::scoped_lock lock(table().mutex);
        if (const auto found = table().objects.find(handle); found != table().objects.end()) {
            return found->second;
        }
        return fail(code_of(CRUMPLE_E_HANDLE), T::kind, "{}",
                    handle == 0 ? "is null" : "has been destroyed, or is a handle to something else");
    }

    static Status remove(std::uint64_t handle) {
        CRUMPLE_TRY_ASSIGN(const std::shared_ptr<T> destroyed_after_unlocking, find(handle));
        const std::scoped_lock lock(table().mutex);
        table().objects.erase(handle);
        return {};
    }

private:
    struct Table {
        std::mutex mutex;
        std::unordered_map<std::uint64_t, std::shared_ptr<T>> objects;
    };

    /// Never destroyed, since a host may still call while the process ends.
    static Table& table() {
        static Table& only = *new Table;
        return only;
    }
};

} // namespace crumple::c
