# Model-written for simulation. Not clinical advice.
# How often a drug is given, by the first word of its name. Any other is given daily, and an infusion continuously.
Once: [
  albumin, alteplase, calcium, dextrose, diazepam, haloperidol, lactated, magnesium, naloxone, phytonadione, potassium,
  sodium, nitroglycerin, acetylcysteine, lorazepam, labetalol, hydralazine,
]
Q4H: [albuterol, morphine, hydromorphone, fentanyl, meperidine, oxycodone]
Q6H: [
  acetaminophen, tylenol, ampicillin, cefoxitin, chlordiazepoxide, hydrocodone, hydrocortisone, ipratropium, ketorolac,
  metoclopramide, piperacillin, zosyn, guaifenesin, levalbuterol, diphenhydramine,
]
Q8H: [
  acyclovir, benzonatate, cefazolin, cefepime, cefotaxime, clindamycin, heparin, lactulose, meclizine, meropenem,
  methylprednisolone, metronidazole, ondansetron, phenytoin, ranitidine, sevelamer,
]
Q12H: [
  budesonide, bumetanide, carvedilol, ciprofloxacin, docusate, doxycycline, famotidine, furosemide, lasix, levetiracetam,
  metoprolol, oseltamivir, rifaximin, sulfamethoxazole, theophylline, vancomycin,
]
