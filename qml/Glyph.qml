import QtQuick

// One of the icons.
Drawing {
    property string name
    property real size: 20

    width: Ink.px(size)
    height: width
    path: Icons.paths[name] ?? ""
    ink: Ink.paper
}
