import QtQuick

// A sheet of paper, for what is read at leisure. It keeps clicks from the world behind it.
Rectangle {
    color: Ink.paper
    radius: Ink.px(16)
    border { color: Ink.fold; width: 3 }

    MouseArea { anchors.fill: parent }
}
