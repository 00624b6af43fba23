#pragma once

#include <QString>

namespace sf {

/// Where a key lies, by its "code" in the W3C's UI Events: "KeyW", "Digit1", "ShiftLeft". A key
/// that has no such name is called after its code on this system.
QString keyPositionOf(quint32 nativeScanCode);

/// The same for an XKB key code, which X11 and Wayland share. Settings of format 1 hold these,
/// whichever system reads them.
QString keyPositionOfXkb(quint32 code);

} // namespace sf
