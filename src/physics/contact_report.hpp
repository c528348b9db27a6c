// What touched in the last step, worked out only when it is asked for. It needs nothing from the bodies, which may have
// changed or gone since.
#pragma once

#include "physics/islands.hpp"

#include <functional>

namespace crumple::physics {

class ContactReport {
public:
    explicit ContactReport(const Islands& islands) : islands_(islands) {}

    /// For a new step.
    void reset(float dt);
    float dt() const { return dt_; }

    std::span<const SolvedContact> contacts();
    std::span<const SolvedContact> impacts(float speed, const std::function<bool(BodyId)>& matters);
    std::span<const SolvedContact> slides(float work, const std::function<bool(BodyId)>& matters);

private:
    struct Entry {
        std::pair<std::uint64_t, std::uint64_t> colliders; ///< The bodies in order, and their tags.
        std::uint32_t index;                               ///< Among the solver's contacts, and then the sensed ones.

        auto operator<=>(const Entry&) const = default;
    };

    void choose(std::uint32_t index, const CachedContact& contact);
    void sum_up(std::vector<SolvedContact>& contacts);

    const Islands& islands_;
    float dt_ = 0;
    bool has_contacts_ = false;
    std::vector<SolvedContact> contacts_, impacts_, slides_;
    std::vector<Entry> chosen_;
    enum class Interest : std::uint8_t { none, watched, struck };
    std::vector<Interest> interests_; ///< By member.
};

} // namespace crumple::physics
