;;; Uses Emacs as a writer would, and prints what it then shows as JSON.  -*- lexical-binding: t -*-

(defun wait-for (what condition)
  (let ((deadline (+ (float-time) 90)) value)
    (while (not (setq value (funcall condition)))
      (when (> (float-time) deadline) (error "Waited in vain for %s" what))
      (accept-process-output nil 0.1))
    value))

(defun report-after (act)
  (let ((before (buffer-list)))
    (funcall act)
    (with-current-buffer
        (wait-for "a report"
                  (lambda () (seq-find #'buffer-file-name (seq-difference (buffer-list) before))))
      (buffer-string))))

(let ((pump (find-file "irrigation/pump.md")))
  (run-hooks 'post-command-hook) ; which batch mode does not, and which starts Eglot
  (wait-for "the server" #'eglot-current-server)
  (let* ((found (wait-for "diagnostics" (lambda () (flymake-start) (flymake-diagnostics))))
         (messages (vconcat (mapcar #'flymake-diagnostic-text found)))
         (workspace (report-after (lambda () (with-current-buffer pump (simba-summarize 30)))))
         (file (report-after
                (lambda ()
                  (with-current-buffer pump
                    (eglot-execute
                     (eglot-current-server)
                     (seq-find (lambda (action) (equal (plist-get action :title) "Summarize this file"))
                               (eglot-code-actions 1 1))))))))
    (princ (json-encode `(:messages ,messages :workspace ,workspace :file ,file)))))
