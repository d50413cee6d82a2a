{%- set settings = {} %}
{%- for name in [
    'min_cell_size', 'min_item_instances', 'recommendations_per_item', 'association_models', 'committee', 'cohorts',
] %}
    {%- do settings.update({name: setting(name)}) %}
{%- endfor %}

-- What the figures rest on, for the next release to compare. Patients fall into buckets, so the buckets that differ
-- between two builds are at most the patients who do.
with parts as (
    select
        patient_id,
        {{ fingerprint('patient_id, encounter_id, row_count, first_time, last_time') }} % 1000000007 as shape,
        cast(content % 1000000007 as bigint) as content
    from {{ ref('ordermine__encounter_fingerprints') }}

    union all

    select
        patients.patient_id,
        {{ fingerprint('orders.item_time, orders.item') }} % 1000000007 as shape,
        0 as content
    from {{ ref('ordermine__detailed_orders') }} as orders
    inner join {{ ref('ordermine__patients') }} as patients on orders.patient_key = patients.patient_key
    where orders.is_as_needed
)

select
    abs({{ fingerprint('patient_id') }} % 1024) as bucket,
    cast(sum(shape) as bigint) as checksum,
    -- This also sees a corrected code. It is apart, because a full refresh may give items new keys.
    cast(sum(content) as bigint) as content_checksum,
    '{{ local_md5(settings | dictsort | string) }}' as settings,
    {{ [2 * setting('min_cell_size'), 512] | min if is_protected() else 0 }} as fewest_changes
from parts
group by 1
