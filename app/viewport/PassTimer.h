#pragma once

#include "base/Zone.h"
#include "perf/FrameRecord.h"
#include "view/RenderTable.h"

class QRhi;
class QRhiCommandBuffer;

namespace sf {

/// Times each pass on the GPU, with the driver's timestamps, and logs it `kGpuTimerDelay` frames
/// later. Qt's own timer covers only a whole frame. All but `log` is for the render thread.
class PassTimer : public std::enable_shared_from_this<PassTimer> {
public:
    /// What one API does with a fixed number of timestamps.
    class Queries {
    public:
        virtual ~Queries() = default;
        virtual void write(QRhiCommandBuffer& commands, int index) = 0;
        /// In nanoseconds. It never waits, and is empty if the GPU has not got that far.
        virtual std::optional<double> read(int index) = 0;
    };

    const std::shared_ptr<ZoneLog>& log() const { return m_log; }

    /// What OpenGL's driver took to issue the commands before each timestamp, which it would
    /// otherwise have done with the swap.
    struct Issuing {
        float ms = 0;
        float cpuMs = 0;
    };

    /// Passes are timed only between these.
    void beginFrame(QRhi& rhi);
    Issuing endFrame();

    /// Call before and after a pass, outside it.
    void mark(QRhiCommandBuffer& commands, Pass pass);

private:
    static constexpr int kMarksAFrame = 2 * kPasses.size();

    struct Marks {
        std::array<Pass, kMarksAFrame> passes{};
        int count = 0;
        ZoneLog::Clock::time_point firstAt;
    };

    int firstQuery() const { return static_cast<int>(m_frame % m_marks.size()) * kMarksAFrame; }
    Marks& marks() { return m_marks[m_frame % m_marks.size()]; }
    void logOldest();

    std::shared_ptr<ZoneLog> m_log = std::make_shared<ZoneLog>();
    QRhi* m_rhi = nullptr;
    std::unique_ptr<Queries> m_queries; ///< Null if the driver has none.
    std::array<Marks, kGpuTimerDelay + 1> m_marks;
    std::size_t m_frame = 0;
    bool m_timing = false;
    Issuing m_issuing;
};

} // namespace sf
