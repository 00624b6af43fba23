import QtQuick

// A dark backing that keeps text readable over any part of the world.
Rectangle {
    color: Ink.plate
    radius: Ink.px(10)
}
