#pragma once

#include <memory>

namespace crumple {

/// A value whose copies share their memory until one of them is edited. State that rarely changes is kept in these, so
/// that a snapshot of it costs one pointer.
template <class T> class CopyOnWrite {
public:
    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// References taken before this call may go on showing the old value.
    T& edit() {
        if (value_.use_count() > 1) {
            value_ = std::make_shared<T>(*value_);
        }
        return *value_;
    }

private:
    std::shared_ptr<T> value_ = std::make_shared<T>();
};

} // namespace crumple
