#include "mcp/inbox.hpp"

#include <algorithm>

namespace crumple::mcp {

bool Inbox::push(Message message) {
    constexpr std::size_t max_bytes = std::size_t{4} << 20U;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return is_closed_ || bytes_ < max_bytes; });
    bytes_ += message.bytes;
    pings_ += message.is_ping ? 1 : 0;
    cancelled_.insert(message.cancels.begin(), message.cancels.end());
    messages_.push_back(std::move(message));
    changed_.notify_all();
    return !is_closed_;
}

std::optional<Message> Inbox::pop() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return is_closed_ || !messages_.empty(); });
    return messages_.empty() ? std::nullopt : std::optional(take(messages_.begin()));
}

std::optional<Message> Inbox::pop_ping() {
    const std::scoped_lock lock(mutex_);
    return pings_ == 0 ? std::nullopt : std::optional(take(std::ranges::find_if(messages_, &Message::is_ping)));
}

bool Inbox::cancels(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    return cancelled_.contains(id);
}

void Inbox::close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
}

Message Inbox::take(const std::deque<Message>::iterator& place) {
    Message message = std::move(*place);
    messages_.erase(place);
    bytes_ -= message.bytes;
    pings_ -= message.is_ping ? 1 : 0;
    for (const std::string& id : message.cancels) {
        cancelled_.erase(cancelled_.find(id));
    }
    changed_.notify_all();
    return message;
}

} // namespace crumple::mcp
