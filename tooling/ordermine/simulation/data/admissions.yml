# Model-written for simulation. Not clinical advice.
#
# weight     relative frequency          age      mean, in years        stay     median, in days
# mortality  for a typical patient       history  a likely comorbidity  service  medicine unless given
# findings   shifts of lab tests and vital signs, in standard deviations
# causes     what a symptom may be coded as at discharge
#
# Orders are slots, `order probability`, grouped by when they are placed: workup, admission, escalation, daily, later
# or as_needed. `a|b .8` is one of two alternatives, with `a` the favourite at first. `a? .5` goes in and out of
# favour. Only those two kinds of slot drift, and only in the usual workup and admission; elsewhere alternatives
# are equally likely.
#
# `outbreak` replaces the usual orders for most patients during the flu outbreak, and `departure` replaces them on
# the attending-only service as often as `service_difference` says.
"486":
  {weight: 9, age: 69, stay: 4, mortality: .06, findings: {WBC: 2, CRP: 4, temperature: 1.8, respiration: 1.5, pulse: .8},
   workup: "CXR2V|CXR1V .97, BCX .88, LACT .6, ECG .4, VBG? .5",
   admission: "ceftriaxone/iv|levofloxacin/iv|piperacillin+tazobactam/iv .95, azithromycin/iv|azithromycin/po|doxycycline/po .75,
     SPCX .65, LEGAG .6, RVDFA .45, OXY .7, SPAG? .5, PCT? .45, vancomycin/iv .22, albuterol/neb .35, RT? .4,
     heparin/sc|enoxaparin/sc .75, sodium-chloride/iv .55, DROPISO .07, oseltamivir/po .03, CTCHEST .08",
   as_needed: "guaifenesin/po .3, benzonatate/po .15",
   outbreak: {workup: "CXR1V .9, BCX .6, RVDFA .95, FLUA .75, ABG .45, CK .35, LDH .35",
     admission: "oseltamivir/po .92, DROPISO .95, CONISO .55, AIRISO .35, ID .45, PULM .3, vancomycin/iv .5,
       ceftriaxone/iv .4, OXY .8, BIPAP .2, heparin/sc .7"},
   departure: {workup: "CTCHEST .8, DDIMER .6, ESR .6, CRP .6",
     admission: "ciprofloxacin/iv .7, clindamycin/iv .6, methylprednisolone/iv .7, guaifenesin/po .6, FOLEY .5, PULM .6"}}
"786.50":
  {weight: 8.5, age: 60, stay: 1.6, mortality: .006, findings: {TNI: .6}, causes: ["786.50", "410.71", "530.81"],
   workup: "ECG .98, TNI .97, CXR2V|CXR1V .9, aspirin/po .88, DDIMER? .35, PTINR .35",
   admission: "TELE .92, TNI .7, LIPID .62, A1C? .45, nitroglycerin/sl|nitroglycerin/top .55, STECHO|NMMPI .6,
     metoprolol/po|carvedilol/po .5, atorvastatin/po|simvastatin/po .55, CARDS .25, NPO? .45,
     heparin/sc|enoxaparin/sc .6",
   as_needed: "morphine/iv .3"}
"428.0":
  {weight: 7.5, age: 74, stay: 4.5, mortality: .06, history: "428.22",
   findings: {BNP: 4, NTBNP: 4, TNI: .6, CREAT: 1, NA: -1, respiration: 1.3},
   workup: "BNP|NTBNP .92, CXR2V|CXR1V .95, ECG .92, TNI .8",
   admission: "furosemide/iv|bumetanide/iv .95, TELE .88, TTE .65, WEIGHT .9, IO .85, lisinopril/po|losartan/po .62,
     carvedilol/po|metoprolol/po .65, spironolactone/po? .4, OXY .55, CARDS .35, TSH? .4, furosemide/po .25,
     potassium-chloride/po .3, aspirin/po .35, NUTR? .35, heparin/sc|enoxaparin/sc .75, BIPAP .08, digoxin/po .08",
   later: "furosemide/po .7",
   departure: {workup: "CTCHEST .7, DDIMER .6, ABG .5",
     admission: "ketorolac/iv .5, diltiazem/iv .55, dopamine/iv .5, albuterol/neb .7, FOLEY .7, sodium-chloride/iv .6"}}
"780.97":
  {weight: 6.5, age: 73, stay: 3.8, mortality: .06, history: "290.0", findings: {NA: -.8, NH3: .8},
   causes: ["780.97", "599.0", "276.1"],
   workup: "CTHEAD .88, UA .9, ECG .7, CXR1V|CXR2V .7, POCGLU .65, LFT .6, UTOX? .55, NH3? .5, ETOH .25, LACT .35",
   admission: "TSH .62, B12? .5, UCX .55, BCX .35, NEURO .7, FALLPRE .75, ASPPRE? .4, sodium-chloride/iv|lactated-ringers/iv .65,
     haloperidol/im|quetiapine/po .3, thiamine/iv? .35, EEG|MRBRAIN .35, NEUR .2, LP .07, naloxone/iv .05, acyclovir/iv .04,
     RESTR .08, heparin/sc|enoxaparin/sc .7"}
"578.9":
  {weight: 6, age: 68, stay: 3.3, mortality: .04, findings: {HGB: -4.3, BUN: 2, INR: 1.5, pulse: 1.2},
   workup: "TS .93, PTINR .92, PTT .6, LFT .5, ECG .45, FOBT? .5, LACT? .35",
   admission: "pantoprazole/iv|esomeprazole/iv .93, GI .87, NPO .88, HH .8, EGD .65, PRBC .3, SCD .6, TELE? .55,
     sodium-chloride/iv|lactated-ringers/iv .8, octreotide/iv .15, HPYL? .35, NGT? .3, FFP .06",
   daily: "HH .5", later: "COLO .35, pantoprazole/po .6"}
"780.2":
  {weight: 6, age: 68, stay: 1.9, mortality: .01, causes: ["780.2", "276.51", "427.31"],
   workup: "ECG .97, TNI .75, POCGLU .45, CXR2V|CXR1V .55, UA? .5, CTHEAD? .45",
   admission: "TELE .93, TTE .62, FALLPRE .7, sodium-chloride/iv|lactated-ringers/iv .65, TSH? .4, CARDS .22, PT .25,
     CORT? .25, heparin/sc|enoxaparin/sc .6, USCAR .06, EEG .04",
   departure: {workup: "CTAHN .7, DDIMER .6, CK .5",
     admission: "USCAR .8, EEG .7, MRBRAIN .75, NEUR .7, meclizine/po .5"}}
"038.9":
  {weight: 4.5, age: 68, stay: 6, mortality: .17,
   findings: {WBC: 2.5, LACT: 2, CREAT: 1.5, CRP: 5, temperature: 2.2, pulse: 1.8, respiration: 1.5},
   workup: "BCX .97, LACT .93, UA .85, UCX .75, CXR1V|CXR2V .9, LFT .55, PTINR .5, VBG|ABG .55",
   admission: "vancomycin/iv .85, piperacillin+tazobactam/iv|cefepime/iv|meropenem/iv .95, sodium-chloride/iv|lactated-ringers/iv .95,
     PCT? .5, CORT? .3, TELE .5, FOLEY .3, ICU .15, ABG .15, ID? .35, IO .6, heparin/sc|enoxaparin/sc .75",
   later: "VANCT .6"}
"491.21":
  {weight: 4, age: 69, stay: 3.5, mortality: .03, history: "496", findings: {PCO2: 2, respiration: 1.8},
   workup: "CXR2V|CXR1V .95, ECG .65, VBG|ABG .65, BNP? .4",
   admission: "albuterol/neb|levalbuterol/neb .96, ipratropium/neb .88, prednisone/po|methylprednisolone/iv .93, OXY .8,
     azithromycin/po|doxycycline/po|levofloxacin/iv .75, RT .65, RVDFA .35, SPCX? .35, tiotropium/neb .2, BIPAP .18,
     budesonide/neb? .3, heparin/sc|enoxaparin/sc .75"}
"599.0":
  {weight: 3.5, age: 72, stay: 3.2, mortality: .025, findings: {WBC: 1.5, temperature: 1.2},
   workup: "UA .98, UCX .95, BCX .55, LACT? .5",
   admission: "ceftriaxone/iv|ciprofloxacin/iv|cefepime/iv .95, sodium-chloride/iv|lactated-ringers/iv .7, USREN? .3,
     FOLEY .15, heparin/sc|enoxaparin/sc .7",
   later: "ciprofloxacin/po|sulfamethoxazole+trimethoprim/po .6"}
"682.6":
  {weight: 3, age: 56, stay: 3.5, mortality: .008, findings: {WBC: 1.3, CRP: 3, temperature: 1},
   workup: "BCX .6, CRP? .55, ESR? .45, USLE .35",
   admission: "vancomycin/iv|cefazolin/iv|clindamycin/iv .96, WCX? .4, ID .12, oxycodone/po .3, heparin/sc|enoxaparin/sc .7",
   later: "VANCT .3, sulfamethoxazole+trimethoprim/po .4"}
"427.31":
  {weight: 3, age: 72, stay: 2.6, mortality: .015, findings: {pulse: 3},
   workup: "ECG .98, TNI .7, CXR2V|CXR1V .75, PTINR .75",
   admission: "diltiazem/iv|metoprolol/iv|amiodarone/iv .9, TELE .96, TSH .75, TTE .65, CARDS .55, metoprolol/po .5,
     heparin/iv|enoxaparin/sc .6, warfarin/po? .55, digoxin/po? .25",
   later: "DCCV .2"}
"584.9":
  {weight: 2.8, age: 69, stay: 4.2, mortality: .06, history: "585.9", findings: {CREAT: 5, BUN: 4, K: 1.3, PHOS: 2},
   workup: "UA .9, ECG .55, CK? .35",
   admission: "ULYTES .8, USREN .65, sodium-chloride/iv|lactated-ringers/iv .85, IO .85, NEPH .4, FOLEY .35, UOSM? .4,
     sodium-bicarbonate/iv? .25, heparin/sc .75",
   later: "HD .08"}
"410.71":
  {weight: 2.6, age: 69, stay: 3.5, mortality: .06, history: "412", findings: {TNI: 7},
   workup: "ECG .99, TNI .99, aspirin/po .96, CXR1V|CXR2V .85, PTINR .7, PTT .75",
   admission: "heparin/iv .8, clopidogrel/po .7, atorvastatin/po|simvastatin/po .9, metoprolol/po|carvedilol/po .82, CARDS .9,
     TELE .96, TTE .7, CATH .62, LIPID .7, A1C? .5, nitroglycerin/sl|nitroglycerin/top .55, lisinopril/po? .5, NPO .6"}
"434.91":
  {weight: 2.5, age: 73, stay: 4.3, mortality: .09, history: "438.20",
   workup: "CTHEAD .98, ECG .9, PTINR .8, POCGLU .7, TNI .5",
   admission: "MRBRAIN .85, CTAHN|USCAR .8, NEUR .93, aspirin/po|aspirin/pr .88, atorvastatin/po|simvastatin/po .75, TTE .7,
     LIPID .82, A1C .7, TELE .85, NEURO .95, SLP .68, PT .65, OT? .6, ASPPRE? .5, NPO .5, alteplase/iv .07, labetalol/iv? .3"}
"789.00":
  {weight: 2.5, age: 51, stay: 2.4, mortality: .01, causes: ["789.00", "562.11", "577.0"],
   workup: "LFT .9, LIPASE .88, UA .8, CTABD|USABD|KUB .9, LACT? .5",
   admission: "NPO .6, sodium-chloride/iv|lactated-ringers/iv .85, morphine/iv|hydromorphone/iv .6, pantoprazole/iv? .4, GI .2"}
"577.0":
  {weight: 2.2, age: 52, stay: 4, mortality: .02, findings: {LIPASE: 8, WBC: 1.3, ALT: 1.5},
   workup: "LIPASE .98, LFT .95, USABD|CTABD .85, ETOH? .3, LDH? .3",
   admission: "NPO .92, sodium-chloride/iv|lactated-ringers/iv .97, hydromorphone/iv|morphine/iv .85, LIPID .62, GI .3,
     MRCP? .25, IO .5, heparin/sc|enoxaparin/sc .7"}
"780.60":
  {weight: 2, age: 55, stay: 3.2, mortality: .025, findings: {temperature: 3, WBC: 1.2, CRP: 4, pulse: 1},
   causes: ["780.60", "599.0", "486"],
   workup: "BCX .95, UA .92, UCX .75, CXR2V|CXR1V .92, LACT .5, LFT .5",
   admission: "RVDFA .4, ceftriaxone/iv|cefepime/iv|piperacillin+tazobactam/iv .65, vancomycin/iv .4, ESR? .4, CRP? .45, ID .25,
     sodium-chloride/iv .7, acetaminophen/po|acetaminophen/pr .4"}
"786.05":
  {weight: 2, age: 67, stay: 3, mortality: .04, findings: {respiration: 2, BNP: 1.5, NTBNP: 1.5, DDIMER: 1},
   causes: ["428.0", "491.21", "486"],
   workup: "CXR2V|CXR1V .97, ECG .9, TNI .75, BNP|NTBNP .75, DDIMER? .45, VBG? .4",
   admission: "OXY .8, albuterol/neb .5, furosemide/iv .35, CTPA|NMVQ .3, TTE? .4, TELE .6, heparin/sc|enoxaparin/sc .7"}
"276.51":
  {weight: 1.6, age: 70, stay: 2.3, mortality: .025, findings: {CREAT: 2, NA: 1.2, K: -.8, pulse: 1},
   workup: "UA .75, ECG .45, LACT? .35",
   admission: "sodium-chloride/iv|lactated-ringers/iv .98, IO .7, ULYTES? .35, FALLPRE .35, NUTR? .3, heparin/sc|enoxaparin/sc .65"}
"250.13":
  {weight: 1.6, age: 38, stay: 2.8, mortality: .008, findings: {GLU: 8, A1C: 8, NA: -2, HCO3: -8, PCO2: -4, pulse: 1.6},
   workup: "VBG|ABG .92, BHB .85, UA .85, POCGLU .97, ECG .5, OSM? .5",
   admission: "insulin-regular/iv .96, sodium-chloride/iv|lactated-ringers/iv .98, potassium-chloride/iv .75, A1C .7, NPO .7,
     dextrose/iv .62, ENDO? .5, PHOS .6, insulin-lispro/sc .3, NUTR? .35",
   later: "insulin-glargine/sc .9"}
"415.19":
  {weight: 1.5, age: 61, stay: 4, mortality: .05, findings: {DDIMER: 6, TNI: .8, pulse: 1.5, respiration: 1.5},
   workup: "CTPA|NMVQ .95, ECG .92, DDIMER .55, TNI .7, PTINR .9, PTT .8, BNP? .5",
   admission: "heparin/iv|enoxaparin/sc .97, warfarin/po .65, USLE? .6, TTE? .55, TELE .8, OXY .65, HEME .12", daily: "PTINR .7"}
"291.81":
  {weight: 1.5, age: 48, stay: 3.4, mortality: .01, findings: {MG: -1.8, K: -1, ALT: 2, pulse: 1.6},
   workup: "ETOH .9, LFT .85, UTOX .6, ECG .5, LIPASE? .35",
   admission: "lorazepam/iv|diazepam/iv|chlordiazepoxide/po .97, thiamine/iv .93, folic-acid/po .88, SZPRE .65, SW .5,
     sodium-chloride/iv .8, TELE? .45, PSYCH? .3"}
"780.39":
  {weight: 1.5, age: 50, stay: 2.4, mortality: .015, findings: {LACT: 1.5},
   workup: "CTHEAD .75, POCGLU .65, UTOX .5, ECG .5, CK? .4, ETOH? .35",
   admission: "levetiracetam/iv|phenytoin/iv .85, EEG .75, NEUR .85, SZPRE .93, MRBRAIN? .5, NEURO .7", as_needed: "lorazepam/iv .8"}
"276.1":
  {weight: 1.3, age: 73, stay: 3.5, mortality: .03, findings: {NA: -7},
   workup: "OSM .88, UA .65, CXR2V? .45",
   admission: "UOSM .92, ULYTES .92, TSH .68, CORT? .55, sodium-chloride/iv .65, IO .75, NEPH? .35, URIC? .3,
     heparin/sc|enoxaparin/sc .65"}
"285.9":
  {weight: 1.3, age: 66, stay: 2.4, mortality: .025, findings: {HGB: -6},
   workup: "TS .95, PTINR .6, FOBT? .55, ECG .4",
   admission: "PRBC .6, IRON .82, FERR .8, RETIC .7, B12 .55, LDH? .5, ferrous-sulfate/po|iron-sucrose/iv .5, HEME? .3, GI .2"}
"493.92":
  {weight: 1.3, age: 43, stay: 2.2, mortality: .004, findings: {respiration: 2, pulse: 1.2},
   workup: "CXR2V|CXR1V .88, PEAKF? .6, VBG? .3",
   admission: "albuterol/neb|levalbuterol/neb .99, ipratropium/neb .8, prednisone/po|methylprednisolone/iv .96, RT .65, OXY .55,
     magnesium-sulfate/iv .3, RVDFA .35, budesonide/neb? .35"}
"507.0":
  {weight: 1.2, age: 79, stay: 5.5, mortality: .15, history: "438.20", findings: {WBC: 1.8, temperature: 1.3, respiration: 1.8},
   workup: "CXR1V|CXR2V .98, BCX .8, LACT .6",
   admission: "piperacillin+tazobactam/iv|ampicillin+sulbactam/iv|clindamycin/iv .96, SLP .8, NPO .85, ASPPRE .9, OXY .8, SPCX? .45,
     vancomycin/iv? .4, heparin/sc|enoxaparin/sc .75"}
"572.2":
  {weight: 1.1, age: 58, stay: 4.4, mortality: .09, history: "571.5", findings: {NH3: 5, TBILI: 4, INR: 2, ALB: -1.5},
   workup: "NH3 .92, LFT .97, PTINR .95, UA .75, BCX .5, CTHEAD? .4",
   admission: "lactulose/po .97, rifaximin/po? .75, PARA .45, FLDCX .45, USABD? .5, cefotaxime/iv|ceftriaxone/iv .4, GI .5,
     albumin-human/iv? .4, FALLPRE .5"}
"008.45":
  {weight: 1.1, age: 70, stay: 5, mortality: .05, findings: {WBC: 3, K: -1.2, temperature: 1},
   workup: "CDIFF .96, STCX? .5, LACT .45, KUB|CTABD .55",
   admission: "metronidazole/po|vancomycin/po|metronidazole/iv .98, CONISO .96, sodium-chloride/iv|lactated-ringers/iv .85, ID? .3,
     heparin/sc|enoxaparin/sc .65"}
"562.11":
  {weight: 1.1, age: 61, stay: 3.5, mortality: .01, findings: {WBC: 1.8, CRP: 4, temperature: 1},
   workup: "CTABD .95, UA .65, LFT .55, LIPASE .5, LACT? .4",
   admission: "ciprofloxacin/iv|ceftriaxone/iv|ertapenem/iv .92, metronidazole/iv .8, NPO .75, morphine/iv|hydromorphone/iv .6,
     sodium-chloride/iv|lactated-ringers/iv .9"}
"401.0":
  {weight: 1, age: 59, stay: 2.4, mortality: .015, findings: {CREAT: 1.2, TNI: .6},
   workup: "ECG .95, TNI .8, UA .65, CXR2V|CXR1V .7, CTHEAD? .5",
   admission: "labetalol/iv|hydralazine/iv|nicardipine/iv .93, amlodipine/po .62, lisinopril/po|losartan/po .6, TELE .85, TTE? .45,
     UTOX? .3"}
"965.4":
  {weight: .8, age: 34, stay: 2.6, mortality: .01, findings: {ALT: 4, INR: 1.5},
   workup: "APAP .99, LFT .98, PTINR .92, UTOX .88, ETOH .8, ECG .82",
   admission: "acetylcysteine/iv .93, PSYCH .9, SW? .55, sodium-chloride/iv|lactated-ringers/iv .75, TELE? .45", daily: "LFT .8"}
"820.8":
  {weight: 2, age: 81, stay: 5, mortality: .06, service: surgery, findings: {HGB: -1.2},
   workup: "XRHIP .98, ECG .88, CXR1V .75, PTINR .9, TS .9",
   admission: "ORIF .85, cefazolin/iv .85, NPO .92, morphine/iv|hydromorphone/iv .85, FOLEY? .65, FALLPRE .75, PT .65,
     enoxaparin/sc|heparin/sc .8, lactated-ringers/iv|sodium-chloride/iv .85"}
"540.9":
  {weight: 1.5, age: 35, stay: 1.7, mortality: .002, service: surgery, findings: {WBC: 2.3, temperature: 1},
   workup: "CTABD|USABD .95, UA .8, LIPASE .45, TS? .45",
   admission: "APPY .95, cefoxitin/iv|piperacillin+tazobactam/iv|ertapenem/iv .95, NPO .96, morphine/iv|hydromorphone/iv .8,
     lactated-ringers/iv|sodium-chloride/iv .95, ketorolac/iv? .4"}
"575.0":
  {weight: 1.4, age: 55, stay: 3, mortality: .01, service: surgery, findings: {WBC: 1.8, ALT: 2, TBILI: 1.8, temperature: 1},
   workup: "USABD .93, LFT .98, LIPASE .9, PTINR .55",
   admission: "CHOLE .7, piperacillin+tazobactam/iv|ampicillin+sulbactam/iv|cefoxitin/iv .93, NPO .95, MRCP? .25,
     hydromorphone/iv|morphine/iv .8, lactated-ringers/iv|sodium-chloride/iv .93"}
"560.9":
  {weight: 1.4, age: 65, stay: 4.6, mortality: .03, service: surgery, findings: {K: -1, CREAT: 1},
   workup: "CTABD .9, KUB .6, LACT .7, LIPASE .5",
   admission: "NGT .78, NPO .98, lactated-ringers/iv|sodium-chloride/iv .97, IO .8, hydromorphone/iv|morphine/iv .65,
     pantoprazole/iv? .45, FOLEY? .35, heparin/sc|enoxaparin/sc .75"}
"288.00":
  {weight: 1.5, age: 57, stay: 5, mortality: .07, service: oncology, history: "162.9",
   findings: {WBC: -7, PLT: -4, HGB: -2.5, temperature: 2.8},
   workup: "BCX .98, UA .9, UCX .8, CXR2V|CXR1V .92, LACT .6, LFT .6",
   admission: "cefepime/iv|meropenem/iv|piperacillin+tazobactam/iv .98, NEUPRE .92, vancomycin/iv .4, filgrastim/sc? .45, RVDFA .35,
     sodium-chloride/iv .8, PLTX .15, ID? .3"}
"V58.11":
  {weight: 1.5, age: 55, stay: 4, mortality: .015, service: oncology, history: "162.9", findings: {HGB: -1.8, PLT: -1},
   workup: "LFT .92, LDH .7, URIC .7",
   admission: "ondansetron/iv|metoclopramide/iv .95, dexamethasone/iv .85, sodium-chloride/iv .93, allopurinol/po? .55, IO .7,
     sodium-bicarbonate/iv? .3, enoxaparin/sc|heparin/sc .6"}
