"""What a scripted extraction model proposes."""


def candidate(key, value, evidence, confidence=95, **more):
    stated = {"key": key, "value": value, "evidence": evidence, "confidence": confidence}
    return stated | {"action": "create", "reason": "The customer said so."} | more


def proposing(*candidates):
    return {"memories": list(candidates)}
