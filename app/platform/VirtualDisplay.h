#pragma once

#include <QSize>
#include <QString>

#include <expected>
#include <memory>

namespace sf {

/// Whether the environment names a display to draw on.
bool hasDisplay();

/// Ends a message about a display that cannot be opened.
constexpr const char* kHowToDrawWithNoDisplay =
    "With DISPLAY unset, 'shot' and 'bench' start a virtual one";

/// An Xvfb server for this process and its children. It ends when this does, however that happens.
class VirtualDisplay {
public:
    /// Starts one and points the environment at it. Call it on the main thread, before making the
    /// application object.
    static std::expected<std::unique_ptr<VirtualDisplay>, QString> start(QSize size);

    explicit VirtualDisplay(int server) : m_server(server) {}
    ~VirtualDisplay();
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;

private:
    int m_server; ///< Its process id.
};

} // namespace sf
