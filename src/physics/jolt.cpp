#include "physics/jolt.hpp"

#include "core/error.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace crumple::physics {

Status start_jolt() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (!JPH::VerifyJoltVersionID()) {
        return fail(ErrorCode::version, "",
                    "this process holds a Jolt other than the {}.{}.{} that Crumple was built for, or one built with "
                    "other options; build both against the same one",
                    JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
    }
    if (JPH::Allocate == nullptr) {
        JPH::RegisterDefaultAllocator();
    }
    if (JPH::Factory::sInstance == nullptr) {
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
    return {};
}

} // namespace crumple::physics
