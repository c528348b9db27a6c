#pragma once

#include <crumple/model.hpp>

#include <memory>

struct WebPAnimEncoder;

namespace crumple::app {

/// An animated WebP file that plays in a loop. Each frame is compressed as it comes.
class WebpAnimation {
public:
    WebpAnimation(std::uint32_t width, std::uint32_t height);

    Status add(const Image& frame, int milliseconds);
    Result<std::string> finish() &&;

private:
    Error failure() const;

    std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
    int time_ = 0; ///< ms
};

} // namespace crumple::app
