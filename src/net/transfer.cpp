#include "net/transfer.hpp"

#include <limits>

namespace crumple::net {

OutgoingTransfer::OutgoingTransfer(SharedId body, std::uint32_t revision, std::string bytes, std::size_t fragment_size)
    : body_(body), revision_(revision), bytes_(std::move(bytes)), fragment_size_(fragment_size) {
    for (std::size_t offset = 0; offset < bytes_.size(); offset += fragment_size) {
        unconfirmed_.emplace(offset, -std::numeric_limits<double>::infinity());
    }
}

std::optional<Fragment> OutgoingTransfer::next(double now, double timeout) {
    const auto oldest = std::ranges::min_element(unconfirmed_, {}, [](const auto& each) { return each.second; });
    if (now - oldest->second < timeout) {
        return {};
    }
    oldest->second = now;
    return Fragment{body_, revision_, static_cast<std::uint32_t>(bytes_.size()), oldest->first,
                    std::string_view(bytes_).substr(oldest->first, fragment_size_)};
}

// The last fragment is never confirmed, so that it is resent if the final receipt is lost.
void OutgoingTransfer::confirm(std::uint32_t offset) {
    if (unconfirmed_.size() > 1) {
        unconfirmed_.erase(offset);
    }
}

IncomingTransfer::IncomingTransfer(const Fragment& any)
    : revision_(any.revision), bytes_(any.size, '\0'), has_(any.size), missing_(any.size) {}

bool IncomingTransfer::is_valid(const Fragment& fragment) {
    return !fragment.bytes.empty() && fragment.offset + fragment.bytes.size() <= fragment.size;
}

void IncomingTransfer::add(const Fragment& fragment) {
    for (std::size_t at = fragment.offset; const char byte : fragment.bytes) {
        missing_ -= has_[at] ? 0 : 1;
        has_[at] = true;
        bytes_[at++] = byte;
    }
}

} // namespace crumple::net
