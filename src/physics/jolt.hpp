// Jolt's basic types, and the ways between them and ours. Only this folder's sources include it.
#pragma once

#include "core/vector.hpp"

#include <crumple/error.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>

namespace crumple::physics {

/// Sets up Jolt's globals unless the host has. Fails when the process holds a Jolt of another version or build.
Status start_jolt();

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline JPH::AABox to_jolt(const Bounds& b) { return {to_jolt(b.min), to_jolt(b.max)}; }

inline JPH::Mat44 to_jolt(const Pose& pose) {
    return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
}

inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Vec3 from_jolt(const JPH::Float3& v) { return {v.x, v.y, v.z}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }
inline Bounds from_jolt(const JPH::AABox& b) { return {from_jolt(b.mMin), from_jolt(b.mMax)}; }

/// One of Jolt's collectors, which passes each result and itself to a function.
template <class Base, class Visit> class Visitor final : public Base {
public:
    explicit Visitor(Visit visit) : visit_(visit) {}
    void AddHit(const Base::ResultType& result) override { visit_(result, *this); }

private:
    Visit visit_;
};

template <class Base, class Visit> Visitor<Base, Visit> visitor(Visit visit) { return Visitor<Base, Visit>(visit); }

} // namespace crumple::physics
