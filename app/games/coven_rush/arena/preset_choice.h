#pragma once

#include "app/session/document.h"

#include <QComboBox>

namespace soundcheck {

/// Chooses one of the document's presets, or a bundled one. It follows edits and renamings.
class PresetChoice : public QComboBox {
    Q_OBJECT

public:
    /// What it shows until the designer chooses, or once her choice has been removed.
    enum class Usual { Baseline, Candidate };

    /// The document must outlive it. A candidate may also be none.
    PresetChoice(const Document& document, Usual usual, QWidget* parent = nullptr);

    /// Lists the document's presets as they now are. Emits nothing.
    void refresh();
    std::optional<Preset> preset() const;

private:
    const Document& m_document;
    Usual m_usual;
    QVariant m_chosen; ///< The id of one of the document's, or a bundled name, which may be empty.
};

} // namespace soundcheck
