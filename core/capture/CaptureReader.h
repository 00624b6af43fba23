#pragma once

#include "capture/CaptureFile.h"

namespace sf {

/// Reads a capture, which another process may still be writing. It holds the file only during a
/// call.
class CaptureReader {
public:
    /// About a minute's.
    static constexpr int kGlanceFrames = 4096;

    struct Glance {
        Recording recording; ///< With no events, markers or samples, unless it is `whole`.
        Seconds first{};     ///< The times of the file's first and last frames.
        Seconds last{};
        bool whole = false;
    };

    explicit CaptureReader(FilePath file) : m_file(std::move(file)) {}

    /// The frames round a time. It costs the same however long the capture is.
    Result<Glance> glance(Seconds around, int frames = kGlanceFrames);

    /// What the file has gained since the last call, which at first is all of it. If it has been
    /// replaced meanwhile, that is all of the new one, and `replaced` says so.
    Result<Recording> readOn();
    bool replaced() const { return m_replaced; }

private:
    /// The row of each table that was read last.
    struct Progress {
        double frames = -kInfinity;
        double events = -kInfinity;
        double markers = -kInfinity;
        double sights = -kInfinity;
        double firstTime = 0;
        std::map<std::string, std::string> facts;
    };

    Recording readRest(Database& database, Recording recording);

    FilePath m_file;
    Progress m_progress;
    bool m_replaced = false;
};

/// Adds what `readOn` gave to what it gave before.
void extend(Recording& recording, Recording more);

} // namespace sf
