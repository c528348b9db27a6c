#include "io/compression.hpp"

#include "core/error.hpp"

#include <zstd.h>

#include <memory>

namespace crumple {

Result<std::string> compress(std::string_view bytes, std::string_view base) {
    // The default of 3 misses most of the short runs that two revisions share.
    constexpr int level = 6;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), &ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1); // It detects a wrong base.
    ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size());
    std::string out(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), out.data(), out.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        return fail(ErrorCode::capacity, "", "cannot be compressed: {}", ZSTD_getErrorName(size));
    }
    return out.substr(0, size);
}

Result<std::string> decompress(std::string_view bytes, std::size_t max_size, std::string_view base) {
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
        return fail(ErrorCode::corrupt, "", "its content is no Zstandard frame of a known size");
    }
    if (size > max_size) {
        return fail(ErrorCode::capacity, "", "it unpacks to {} bytes, and the limit is {}", size, max_size);
    }
    // The densest block is a run of one byte, which takes four.
    if (size > std::uint64_t{bytes.size()} / 4 * ZSTD_BLOCKSIZE_MAX) {
        return fail(ErrorCode::corrupt, "", "it claims to unpack to {} bytes, which its {} cannot", size, bytes.size());
    }
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), &ZSTD_freeDCtx);
    ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size());
    std::string out(size, '\0');
    if (const std::size_t done = ZSTD_decompressDCtx(context.get(), out.data(), out.size(), bytes.data(), bytes.size());
        done != size) {
        return fail(ErrorCode::corrupt, "", "its content cannot be unpacked: {}", ZSTD_getErrorName(done));
    }
    return out;
}

} // namespace crumple
