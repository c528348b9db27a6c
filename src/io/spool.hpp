// A sequence of records that can grow without end in fixed memory. The older ones go, compressed, into a temporary
// file that has no name, so nothing is left of it however the process ends.
#pragma once

#include <crumple/error.hpp>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace crumple {

class Spool {
public:
    class Reader;

    Spool() = default;
    Spool(Spool&&) = default;
    Spool& operator=(Spool&&) = default;
    ~Spool() = default;

    void add(std::string_view record);
    void replace_last(std::string_view record);

private:
    void spill();

    std::shared_ptr<std::FILE> file_; ///< Blocks of records, each after its size.
    std::int64_t file_size_ = 0;
    std::string recent_;              ///< The latest records, likewise.
    std::size_t last_ = 0;            ///< Where the last record starts in `recent_`.
    std::size_t unspilled_bytes_ = 0; ///< The bytes of `recent_` that could not be written to disk.
};

/// Gives the records that the spool had when this was made, and can outlive it.
class Spool::Reader {
public:
    explicit Reader(const Spool& spool) : file_(spool.file_), end_(spool.file_size_), recent_(spool.recent_) {}

    /// Valid until the next call. Nothing after the last.
    Result<std::optional<std::string_view>> next();

private:
    Result<std::string> next_block();

    std::shared_ptr<std::FILE> file_;
    std::int64_t offset_ = 0, end_ = 0;
    std::string recent_, block_;
    std::size_t at_ = 0;
};

} // namespace crumple
