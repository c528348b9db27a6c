// One hash for a world with every system in it, whatever builds it and whatever runs it.
#include "pinned/pinned.hpp"

namespace crumple::test {
namespace {

TEST(PinnedHash, holds_on_any_threads_and_any_vector_width) {
    for (const Execution execution :
         {Execution{1, Simd::scalar}, Execution{2, Simd::avx2}, Execution{3, Simd::avx512}, Execution{8, Simd::best}}) {
        if (is_supported(execution.simd)) {
            World world = everything(execution);
            play_until(world, pinned_frames);
            EXPECT_EQ(world.hash(), pinned) << execution.threads << " threads: 0x" << std::hex << world.hash();
        }
    }
}

// Otherwise a build that had lost its vectors would pass with the scalar kernels alone.
TEST(PinnedHash, is_reached_with_this_platforms_vectors) {
#if defined(CRUMPLE_X86) && defined(__GNUC__)
    EXPECT_EQ(is_supported(Simd::avx2), static_cast<bool>(__builtin_cpu_supports("avx2")));
#elif defined(CRUMPLE_X86)
    GTEST_SKIP() << "this compiler cannot ask the processor";
#else
    EXPECT_NE(is_supported(Simd::neon), is_supported(Simd::wasm));
#endif
}

} // namespace
} // namespace crumple::test
