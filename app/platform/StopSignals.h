#pragma once

#include <QSocketNotifier>

namespace sf {

/// Turns SIGTERM and SIGINT into the end of the event loop. Make it before any other thread.
class StopSignals : public QSocketNotifier {
public:
    StopSignals();
    ~StopSignals() override;
};

} // namespace sf
