import QtQuick

// A dark backing that keeps text readable over any part of the world.
Rectangle {
    color: "#b8161b24"
    radius: 6
}
