// Jolt's saved state as plain bytes, in memory that is reused.
#pragma once

#include "physics/jolt.hpp"

#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/StateRecorder.h>

#include <array>
#include <cstring>
#include <span>
#include <vector>

namespace crumple::physics {

using ByteBuffer = std::vector<std::byte>;

class BufferWriter final : public JPH::StateRecorder {
public:
    explicit BufferWriter(ByteBuffer& buffer) : buffer_(buffer) { buffer_.clear(); }

    void WriteBytes(const void* data, std::size_t size) override {
        const auto* bytes = static_cast<const std::byte*>(data);
        buffer_.insert(buffer_.end(), bytes, bytes + size);
    }
    void ReadBytes(void*, std::size_t) override {}
    bool IsEOF() const override { return true; }
    bool IsFailed() const override { return false; }

private:
    ByteBuffer& buffer_;
};

/// Past the end it reads zeros.
class BufferReader final : public JPH::StateRecorder {
public:
    explicit BufferReader(std::span<const std::byte> buffer) : rest_(buffer) {}

    template <class T> T next() {
        T value;
        ReadBytes(&value, sizeof(T));
        return value;
    }

    void ReadBytes(void* data, std::size_t size) override {
        failed_ |= size > rest_.size();
        if (failed_) {
            std::memset(data, 0, size);
            return;
        }
        std::memcpy(data, rest_.data(), size);
        rest_ = rest_.subspan(size);
    }
    void WriteBytes(const void*, std::size_t) override {}
    bool IsEOF() const override { return failed_; }
    bool IsFailed() const override { return failed_; }
    bool is_used_up() const { return !failed_ && rest_.empty(); }

private:
    std::span<const std::byte> rest_;
    bool failed_ = false;
};

// The layout of Jolt's saved contacts: a count of pairs, and for each of a pair's manifolds a key, a count of points, a
// normal and the points.
struct PairRecord {
    std::uint32_t a, b;
    JPH::Float3 relative_position, relative_rotation;
    std::uint32_t manifolds;
};
struct KeyRecord {
    std::uint32_t a, piece_a, b, piece_b;
};
struct PointRecord {
    JPH::Float3 on_a, on_b;
    float impulse;
    std::array<float, 2> friction;
};

/// Saves only the contacts between bodies for which `keep(a, b)` holds.
template <class Keep> class ContactChoice final : public JPH::StateRecorderFilter {
public:
    explicit ContactChoice(Keep keep) : keep_(keep) {}
    bool ShouldSaveContact(const JPH::BodyID& a, const JPH::BodyID& b) const override {
        return keep_(a.GetIndex(), b.GetIndex());
    }

private:
    Keep keep_;
};

} // namespace crumple::physics
