// One revision on its way to one peer, in fragments that are sent until each has a receipt.
#pragma once

#include "net/messages.hpp"

#include <map>

namespace crumple::net {

class OutgoingTransfer {
public:
    OutgoingTransfer(SharedId body, std::uint32_t revision, std::string bytes, std::size_t fragment_size);

    /// The next fragment that has never been sent, or not for `timeout` seconds. It points into this object.
    std::optional<Fragment> next(double now, double timeout);
    void confirm(std::uint32_t offset);

private:
    SharedId body_;
    std::uint32_t revision_;
    std::string bytes_;
    std::size_t fragment_size_;
    std::map<std::uint32_t, double> unconfirmed_; ///< When the fragment at each offset was last sent.
};

class IncomingTransfer {
public:
    /// Allocates the whole revision at once.
    explicit IncomingTransfer(const Fragment& any);

    /// Whether the fragment lies inside its revision.
    static bool is_valid(const Fragment& fragment);

    bool is_for(const Fragment& fragment) const {
        return fragment.revision == revision_ && fragment.size == bytes_.size();
    }
    void add(const Fragment& fragment);
    bool is_complete() const { return missing_ == 0; }
    std::uint32_t revision() const { return revision_; }
    const std::string& bytes() const { return bytes_; }

private:
    std::uint32_t revision_;
    std::string bytes_;
    std::vector<bool> has_;
    std::size_t missing_;
};

} // namespace crumple::net
