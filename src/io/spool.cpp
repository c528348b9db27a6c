#include "io/spool.hpp"

#include "core/error.hpp"
#include "io/bytes.hpp"
#include "io/compression.hpp"
#include "platform/files.hpp"

#include <cstring>
#include <limits>
#include <utility>

namespace crumple {
namespace {

/// Small enough to compress within a frame.
constexpr std::size_t block_size = std::size_t{128} << 10U;

} // namespace

void Spool::add(std::string_view record) {
    if (recent_.size() >= block_size + 2 * unspilled_bytes_) {
        spill();
    }
    last_ = recent_.size();
    replace_last(record);
}

void Spool::replace_last(std::string_view record) {
    const std::size_t size = record.size();
    recent_.erase(last_).append(as_chars(std::as_bytes(std::span(&size, 1)))).append(record);
}

// What the disk does not take stays in memory, so no record is lost.
void Spool::spill() {
    if (!file_) {
        file_ = File(std::tmpfile());
    }
    const Result<std::string> block = compress(recent_);
    const std::size_t size = block ? block->size() : 0;
    if (file_ && block && seek(file_.get(), file_size_) && std::fwrite(&size, sizeof size, 1, file_.get()) == 1 &&
        std::fwrite(block->data(), size, 1, file_.get()) == 1 && std::fflush(file_.get()) == 0) {
        file_size_ += static_cast<std::int64_t>(sizeof size + size);
        recent_.clear();
        recent_.shrink_to_fit();
    }
    unspilled_bytes_ = recent_.size();
}

Result<std::string> Spool::Reader::next_block() {
    if (offset_ == end_) {
        return std::exchange(recent_, {});
    }
    std::size_t size = 0;
    if (seek(file_.get(), offset_) && std::fread(&size, sizeof size, 1, file_.get()) == 1 &&
        std::cmp_less(size, end_ - offset_)) {
        std::string block(size, '\0');
        if (std::fread(block.data(), size, 1, file_.get()) == 1) {
            offset_ += static_cast<std::int64_t>(sizeof size + size);
            return decompress(block, std::numeric_limits<std::size_t>::max());
        }
    }
    return fail(ErrorCode::file, "", "cannot read a temporary file: {}", last_error().message());
}

Result<std::optional<std::string_view>> Spool::Reader::next() {
    if (at_ == block_.size()) {
        CRUMPLE_TRY_ASSIGN(block_, next_block());
        at_ = 0;
    }
    if (block_.empty()) {
        return {std::nullopt};
    }
    std::size_t size = 0;
    std::memcpy(&size, &block_[at_], sizeof size);
    at_ += sizeof size + size;
    return {std::string_view(block_).substr(at_ - size, size)};
}

} // namespace crumple
