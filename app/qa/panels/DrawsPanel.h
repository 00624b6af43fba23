#pragma once

#include "viewport/FrameLoop.h"
#include "widgets/Panel.h"

namespace sf {

/// Every draw call of the frame that is shown. A click outlines what it draws in the world.
class DrawsPanel : public Panel {
    Q_OBJECT

public:
    explicit DrawsPanel(FrameLoop& game);

signals:
    /// The heaviest piece of a batch that was clicked, or none for any other draw.
    void pieceChosen(std::optional<std::size_t> piece);

private:
    struct Entry {
        DrawRecord draw;
        QString name;
    };

    void refresh() override;
    void choose(int row);
    /// Null unless the frame's numbers count in it.
    const BatchIndex* batchIndex() const;

    FrameLoop& m_loop;
    std::vector<Entry> m_entries;
    QLabel* m_summary = makeCaption("Draws summary");
    Table* m_table;
};

} // namespace sf
