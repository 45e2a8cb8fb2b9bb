"""The forms of a warband's campaign, by the slug of their step."""

from rules.ui.step_forms import StepForm
from rules.warband.ui.campaign import advance_forms, battle_forms, camp_forms, record_forms, reward_forms, table_forms

KINDS: tuple[type[StepForm], ...] = (
    *(camp_forms.FoundingForm, camp_forms.CampForm, camp_forms.ContainerForm, camp_forms.ReadyForm),
    *(battle_forms.ResultForm, battle_forms.FatesForm, reward_forms.RewardsForm, advance_forms.ImproveForm),
    *(reward_forms.ExperienceForm, reward_forms.DiceForm, reward_forms.IncomeForm, table_forms.TablesForm),
    *(record_forms.RecordForm, record_forms.CorrectForm, record_forms.DischargeForm, camp_forms.AdjustForm),
)
FORMS = {form.slug: form for form in KINDS}
