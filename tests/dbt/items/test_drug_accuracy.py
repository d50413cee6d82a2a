"""Ingredients found without a vocabulary, against those that the NDCs of the MIMIC-IV demo give."""

import re

import pytest

from support import DATA, needs_public_data, sql

# The built-in names were written without sight of the names whose hash starts with 8 to f.
ORDERS = """
with truth as (
    select lpad(ndc, 11, '0') as ndc, list(distinct activeIngredientName) as expected
    from read_csv(?, all_varchar = true) where activeIngredientName is not null group by 1
),
found as (
    select name, code, ndc, list(distinct ingredient) as ingredients
    from main_work.ordermine__distinct_orders
    join main_work.ordermine__distinct_order_ingredients using (distinct_order_key)
    group by all
)
select drug, md5(lower(drug)) >= '8' as is_held_out, expected, ingredients, count(*) as orders
from read_csv(?, all_varchar = true) as given
join truth on lpad(given.ndc, 11, '0') = truth.ndc
left join found
    on trim(drug) = found.name and given.ndc = found.ndc and formulary_drug_cd is not distinct from found.code
where drug_type = 'MAIN' and lower(trim(drug)) <> 'insulin'
group by all
"""
# The map names the salt, and only one ingredient of a combination.
SALTS = """sodium disodium potassium calcium magnesium hydrochloride dihydrochloride hydrobromide sulfate bisulfate
    tartrate bitartrate succinate citrate maleate mesylate besylate bromide chloride fumarate oxalate hyclate acetate
    phosphate gluconate lactate nitrate carbonate propionate acetonide xinafoate tromethamine methylsulfate edisylate
    lactobionate dimeglumine monohydrate anhydrous monobasic dibasic porcine usp"""


def words(name):
    return set(re.findall(r"[a-z0-9]+", name.lower()))


def agrees(row):
    return any(
        words(ours) <= words(theirs) <= words(ours) | words(SALTS)
        for ours in row["ingredients"] or []
        for theirs in row["expected"]
    )


def compared_orders(workspace):
    (prescriptions,) = (DATA / "mimic-iv").rglob("prescriptions.csv*")
    return sql(workspace, ORDERS, str(DATA / "vocabulary" / "ndcToMedDetails.csv"), str(prescriptions))


@pytest.mark.slow
@needs_public_data
def test_held_out_names_get_the_ingredient_of_their_ndc(workspace_of):
    rows = [row for row in compared_orders(workspace_of("mimic-iv")) if row["is_held_out"]]
    right, total = sum(row["orders"] for row in rows if agrees(row)), sum(row["orders"] for row in rows)
    print(f"{right} of {total} held-out orders")
    assert total > 4000
    assert right / total >= 0.95
