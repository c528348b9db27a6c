// The messages that one thread has read and another has yet to answer. Reading goes on while a tool runs, so that the
// tool can learn that it has been cancelled.
#pragma once

#include "io/json.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <set>

namespace crumple::mcp {

struct Message {
    Result<Json> json;
    std::size_t bytes = 0;
    std::vector<std::string> cancels; ///< The ids of earlier requests, as JSON.
    bool is_ping = false;
    std::optional<Error> excess; ///< The limit that it is past. `json` is then only enough to say whom to answer.
};

class Inbox {
public:
    /// Waits while it is full. False once it is closed.
    bool push(Message message);
    /// Waits for the oldest. Nothing once it is closed and empty.
    std::optional<Message> pop();
    /// The oldest ping, ahead of its turn, if one is waiting.
    std::optional<Message> pop_ping();
    /// Whether a message that is waiting cancels the request with this id.
    bool cancels(const std::string& id);
    void close();

private:
    Message take(const std::deque<Message>::iterator& place);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Message> messages_;
    std::multiset<std::string> cancelled_;
    std::size_t bytes_ = 0, pings_ = 0;
    bool is_closed_ = false;
};

} // namespace crumple::mcp
