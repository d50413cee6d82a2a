# Model-written for simulation. Not clinical advice.
# Care that does not follow from the admission diagnosis. admissions.yml explains the notation.
routine:
  workup: CBC .95, BMP .95
  admission: >-
    VITALS .97, NOTIFY .8, DIET .55, MG .45, PHOS .3, SCD .35, MRSA? .45, docusate/po|sennosides/po .4,
    pantoprazole/po|famotidine/po .3, PT .08, SW .05, NUTR .03, levothyroxine/po .08, amlodipine/po .08,
    nicotine/top .05, chlorhexidine/top .03, FALLPRE .06, UA .05, LFT .05, PTINR .05, ECG .05
  as_needed: >-
    acetaminophen/po .6, ondansetron/iv .4, hydrocodone+acetaminophen/po .2, zolpidem/po .12, bisacodyl/pr .12
  daily: CBC .65, BMP .72, MG .2, PHOS .1
  later: >-
    TRANSP .4, PT .25, OT .1, SW .12, CXR1V .08, UA .05, UCX .03, CDIFF .03, polyethylene-glycol/po .08,
    oxycodone/po .08, lidocaine/top .03, diphenhydramine/po .04, USLE .02, quetiapine/po .02, acetaminophen/po .06

critical_illness:
  escalation: >-
    ICU .85, ABG .6, LACT .7, CXR1V .5, CVC .4, ALINE .3, VENT .35, propofol/iv .3, fentanyl/iv .3, FOLEY .5,
    norepinephrine/iv .4, hydrocortisone/iv .1, RESTR .15
  later: PALL .25, NUTR .3

# Charlson conditions. `prevalence` is at the mean age; `risk` adds to the log odds of death.
comorbidities:
  "412": {prevalence: .09, risk: .15, admission: "aspirin/po .6, metoprolol/po .5, simvastatin/po .4"}
  "428.22": {prevalence: .12, risk: .45, findings: {BNP: 2, NTBNP: 2}, admission: "furosemide/po .4, WEIGHT .3"}
  "443.9": {prevalence: .06, risk: .2, admission: "aspirin/po .4, clopidogrel/po .2"}
  "438.20": {prevalence: .06, risk: .25, admission: "aspirin/po .4, FALLPRE .4"}
  "290.0": {prevalence: .05, risk: .5, admission: "donepezil/po .5, FALLPRE .5"}
  "496": {prevalence: .13, risk: .25, findings: {PCO2: 1}, admission: "tiotropium/neb .3, albuterol/neb .3"}
  "714.0": {prevalence: .03, risk: .1, admission: "prednisone/po .3"}
  "533.90": {prevalence: .03, risk: .1, admission: "pantoprazole/po .7"}
  "571.5": {prevalence: .04, risk: .6, findings: {INR: 3, PLT: -2, ALB: -2}, admission: "spironolactone/po .3"}
  "250.00": {prevalence: .19, risk: .1, findings: {GLU: 2.5, A1C: 4}, admission: "insulin-lispro/sc .6, POCGLU .7"}
  "250.40": {prevalence: .04, risk: .25, findings: {GLU: 2.5, A1C: 5}, admission: "insulin-glargine/sc .6, POCGLU .7"}
  "585.9": {prevalence: .12, risk: .4, findings: {CREAT: 3.5, BUN: 2.5, K: .7, HGB: -1}, admission: "sevelamer/po .2"}
  "162.9": {prevalence: .05, risk: .7, findings: {HGB: -1}, admission: "oxycodone/po .3"}
  "197.7": {prevalence: .03, risk: 1.2, findings: {ALB: -1.5}, admission: "oxycodone/po .4, PALL .2"}
  "042": {prevalence: .01, risk: .4, admission: "sulfamethoxazole+trimethoprim/po .5"}
