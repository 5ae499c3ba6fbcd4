#pragma once

#include "app/session/session.h"
#include "app/window/tables/column_source.h"

namespace soundcheck {

/// What a measured column is, and how to play for it.
struct ColumnRecipe {
    using Values = decltype(MeasuredColumn::values);

    std::string title;
    std::string unit;
    std::function<bool(const Game&, const EntryTable&)> suits;
    /// Runs in the background, on a preset's values under the scenario's overrides.
    std::function<Values(const Lab&, const Game&, const KnobValues&)> measure;
};

/// A column that is played in the background when asked for, and is stale once the knobs differ.
class PlayedColumn : public ColumnSource {
    Q_OBJECT

public:
    PlayedColumn(Session& session, ColumnRecipe recipe, QWidget* window);

    std::optional<MeasuredColumn> column(const EntryTable& table,
                                         const Preset& preset) const override;
    void measure(const EntryTable& table, const Preset& preset) override;

private:
    KnobValues knobsOf(const Preset& preset) const;

    const Document& m_document;
    ColumnRecipe m_recipe;
    MeasuredColumn m_column;
    std::optional<KnobValues> m_measuredOn;
    Job m_job;
};

} // namespace soundcheck
